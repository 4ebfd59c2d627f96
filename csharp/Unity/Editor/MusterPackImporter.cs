using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Muster
{
    /// <summary>Makes an asset of each file that ends in <c>.pack</c>.</summary>
    [ScriptedImporter(1, "pack")]
    public sealed class MusterPackImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var asset = ScriptableObject.CreateInstance<MusterPack>();
            asset.bytes = File.ReadAllBytes(context.assetPath);
            context.AddObjectToAsset("pack", asset);
            context.SetMainObject(asset);
        }
    }
}
