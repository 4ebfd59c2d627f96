using UnityEngine;

namespace Muster
{
    /// <summary>A pack as an asset, so that a scene can refer to it and a build includes it.</summary>
    [PreferBinarySerialization]
    public sealed class MusterPack : ScriptableObject
    {
        [HideInInspector] public byte[] bytes;
    }
}
