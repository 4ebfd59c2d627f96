// Reads the export into its classes, and prints it. Unity's own library is not free, so the two types that the
// export needs are here. This JsonUtility keeps Unity's rules, but throws where Unity would drop a value.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Web.Script.Serialization;

namespace UnityEngine
{
    [Serializable]
    public struct Vector3
    {
        public float x, y, z;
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
}

static class PrintBattle
{
    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var battle = Muster.Data.MusterBattle.FromJson(File.ReadAllText(arguments[0]));
        foreach (var agent in battle.agents)
        {
            // Quaternion.Euler(0, yaw, 0) turns +Z toward +X.
            double yaw = agent.yaw * Math.PI / 180;
            Console.WriteLine($"agent {agent.position} faces {Math.Sin(yaw):F2} {Math.Cos(yaw):F2}");
        }
        Console.WriteLine($"seed {battle.sim.seed}");
        Console.WriteLine($"order {battle.orders[0].kind} {battle.orders[0].goal}");
    }
}
