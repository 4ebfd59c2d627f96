// Unity's own library is not free, so the types that the export needs are here, with Unity's documented rules. This
// JsonUtility throws where Unity would drop a value.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Web.Script.Serialization;

namespace UnityEngine
{
    [Serializable]
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public override string ToString() => $"{x:F2} {y:F2} {z:F2}";
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json) =>
            (T)Read(typeof(T), new JavaScriptSerializer().DeserializeObject(json));

        static object Read(Type type, object json)
        {
            if (type.IsEnum)
                return Enum.Parse(type, Enum.GetName(type, (int)json));
            if (type == typeof(float) && !(json is string))
                return Convert.ToSingle(json);
            if (type == json.GetType())
                return json;
            if (type.IsArray && !type.GetElementType().IsArray)
            {
                var items = (IList)json;
                var array = Array.CreateInstance(type.GetElementType(), items.Count);
                for (int i = 0; i < items.Count; ++i)
                    array.SetValue(Read(type.GetElementType(), items[i]), i);
                return array;
            }
            var members = (Dictionary<string, object>)json;
            if (!type.IsSerializable || members.Count != type.GetFields().Length)
                throw new InvalidDataException(type.Name + " does not match its JSON");
            object value = Activator.CreateInstance(type);
            foreach (var field in type.GetFields())
                field.SetValue(value, Read(field.FieldType, members[field.Name]));
            return value;
        }
    }

    public class Object
    {
        public string name;

        public static void DestroyImmediate(Object unused) { }
    }

    public class TerrainLayer { }

    // Both arrays are indexed by z and then x.
    public class TerrainData
    {
        public int heightmapResolution, alphamapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public float[,] Heights;
        public float[,,] Weights;

        public void SetHeights(int x, int z, float[,] heights) => Heights = heights;
        public void SetAlphamaps(int x, int z, float[,,] weights) => Weights = weights;
    }

    public struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
    }

    // It reads 8-bit grey PNGs whose rows are not filtered, and counts rows from the bottom.
    public class Texture2D : Object
    {
        Color32[] pixels;

        public Texture2D(int width, int height) { }
        public Color32[] GetPixels32() => pixels;

        public void LoadImage(byte[] png)
        {
            Func<int, int> number = at => png[at] << 24 | png[at + 1] << 16 | png[at + 2] << 8 | png[at + 3];
            var packed = new MemoryStream();
            for (int at = 8; at < png.Length; at += 12 + number(at))
                if (System.Text.Encoding.ASCII.GetString(png, at + 4, 4) == "IDAT")
                    packed.Write(png, at + 8, number(at));
            packed.Position = 2;
            var rows = new BufferedStream(new DeflateStream(packed, CompressionMode.Decompress));
            int width = number(16), height = number(20);
            pixels = new Color32[width * height];
            for (int row = height - 1; row >= 0; --row)
            {
                if (rows.ReadByte() != 0)
                    throw new InvalidDataException("A row is filtered");
                for (int x = 0; x < width; ++x)
                    pixels[row * width + x].r = (byte)rows.ReadByte();
            }
        }
    }
}
