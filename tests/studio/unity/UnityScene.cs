// More stand-ins, for the Unity package: components, assets and drawing. Draw calls are kept for a test to look at.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEngine
{
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class HideInInspector : Attribute { }
    public sealed class PreferBinarySerialization : Attribute { }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class MonoBehaviour : Object
    {
        bool isEnabled;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                if (isEnabled == value)
                    return;
                isEnabled = value;
                Message(value ? "OnEnable" : "OnDisable")();
            }
        }

        // Unity finds a component's methods by name.
        public Action Message(string method) =>
            (Action)GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic).CreateDelegate(typeof(Action), this);
    }

    public static class Time
    {
        public static float deltaTime;
    }

    public static class Debug
    {
        public static readonly List<string> Errors = new List<string>();

        public static void LogError(object message, Object context) => Errors.Add(message.ToString());
    }

    public struct Color
    {
        public float r, g, b, a;

        public static implicit operator Color(Color32 c) => new Color { r = c.r / 255f, g = c.g / 255f, b = c.b / 255f, a = c.a / 255f };
    }

    // A name is the row and then the column, and the fields lie column by column.
    public struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        public Vector3 MultiplyPoint(Vector3 p)
        {
            float w = m30 * p.x + m31 * p.y + m32 * p.z + m33;
            return new Vector3((m00 * p.x + m01 * p.y + m02 * p.z + m03) / w, (m10 * p.x + m11 * p.y + m12 * p.z + m13) / w,
                               (m20 * p.x + m21 * p.y + m22 * p.z + m23) / w);
        }
    }

    public class Mesh : Object
    {
        public int subMeshCount = 1;
    }

    public class Material : Object
    {
        public bool enableInstancing;
    }

    public class MaterialPropertyBlock
    {
        public readonly Dictionary<string, Color> Colors = new Dictionary<string, Color>();

        public void SetColor(string name, Color value) => Colors[name] = value;
    }

    public static class Resources
    {
        public static T GetBuiltinResource<T>(string path) where T : Object, new() => new T { name = path };
    }

    public static class Graphics
    {
        public struct Call
        {
            public Mesh Mesh;
            public int Part, Count;
            public Material Material;
            public Matrix4x4[] Matrices;
            public MaterialPropertyBlock Properties;
        }

        public static readonly List<Call> Calls = new List<Call>();

        public static void DrawMeshInstanced(Mesh mesh, int submeshIndex, Material material, Matrix4x4[] matrices, int count,
                                             MaterialPropertyBlock properties)
        {
            if (!material.enableInstancing || count > Math.Min(matrices.Length, 1023))
                throw new InvalidOperationException("Unity would refuse this call");
            Calls.Add(new Call { Mesh = mesh, Part = submeshIndex, Count = count, Material = material, Matrices = matrices, Properties = properties });
        }
    }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }

    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        readonly List<UnityEngine.Object> added = new List<UnityEngine.Object>();

        public string assetPath;
        public UnityEngine.Object mainObject;

        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) => added.Add(obj);
        public void SetMainObject(UnityEngine.Object obj) => mainObject = added.Contains(obj) ? obj : null;
    }
}
