// Prints what the runtime makes of the binding, as assertions for the C compiler to hold against the header. It also finds
// each of the header's functions in the library. It shares nothing with the generator.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Muster;

static class PrintLayout
{
    const string Prelude = @"#include <muster/muster.h>
#define CHECK(condition) _Static_assert(condition, #condition);
#define CHECK_STRUCT(type, bytes) CHECK(sizeof(type) == bytes)
#define CHECK_FIELD(type, name, offset, bytes, real) CHECK(offsetof(type, name) == offset) \
    CHECK(sizeof ((type*)0)->name == bytes) CHECK(_Generic(((type*)0)->name, float: 1, double: 1, default: 0) == real)";

    static readonly Dictionary<string, string> Renamed = new Dictionary<string, string>
    {
        ["pack"] = "PackHandle", ["sim"] = "SimHandle", ["state"] = "StateHandle", ["control"] = "ControlMode",
        ["event"] = "SimEvent", ["math"] = "MathMode", ["path"] = "RoutePath", ["transform"] = "AgentTransform"
    };

    static string InC(string name) => Regex.Replace(name, @"(?<=.)[A-Z]|(?<=Reserved)\d", "_$0").ToLowerInvariant();

    static Type TypeOf(string name) => typeof(Native).Assembly.GetExportedTypes().Single(
        type => Renamed.ContainsKey(name) ? type.Name == Renamed[name] : InC(type.Name) == name);

    static IEnumerable<Match> Matches(string text, string pattern) => Regex.Matches(text, pattern).Cast<Match>();

    static void PrintStruct(string name)
    {
        Type type = TypeOf(name);
        Console.WriteLine($"CHECK_STRUCT(muster_{name}, {Marshal.SizeOf(type)})");
        foreach (FieldInfo field in type.GetFields())
        {
            Type held = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
            string member = Regex.Replace(InC(field.Name), "^rotation_(.)$", part => $"rotation[{"xyzw".IndexOf(part.Groups[1].Value[0])}]");
            int size = held.IsPointer ? IntPtr.Size : Marshal.SizeOf(held);
            int real = held == typeof(float) || held == typeof(double) ? 1 : 0;
            Console.WriteLine($"CHECK_FIELD(muster_{name}, {member}, {Marshal.OffsetOf(type, field.Name)}, {size}, {real})");
        }
    }

    static void PrintEnum(string name, string body)
    {
        FieldInfo[] members = TypeOf(name).GetFields(BindingFlags.Public | BindingFlags.Static);
        foreach (string constant in Matches(body, @"(MUSTER_\w+) =").Select(match => match.Groups[1].Value))
        {
            FieldInfo member = members.Where(candidate => constant.ToLowerInvariant().EndsWith("_" + InC(candidate.Name)))
                                      .OrderBy(candidate => candidate.Name.Length).Last();
            Console.WriteLine($"CHECK({constant} == {member.GetRawConstantValue()})");
        }
    }

    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        string header = File.ReadAllText(arguments[0]);
        Console.WriteLine(Prelude);
        foreach (Match match in Matches(header, @"typedef struct muster_(\w+)"))
            PrintStruct(match.Groups[1].Value);
        foreach (Match match in Matches(header, @"muster_(\w+);\nenum \{([^}]*)"))
            PrintEnum(match.Groups[1].Value, match.Groups[2].Value);
        foreach (Match match in Matches(header, @"#define MUSTER_(?!API)(\w+) "))
        {
            FieldInfo constant = typeof(Constants).GetFields().Single(field => InC(field.Name) == match.Groups[1].Value.ToLowerInvariant());
            Console.WriteLine($"CHECK(MUSTER_{match.Groups[1]} == {constant.GetRawConstantValue()})");
        }
        Console.WriteLine($"CHECK(MUSTER_TAGGED(7) == {Constants.Tagged(7)})");
        foreach (Match match in Matches(header, @"\nMUSTER_DEFAULT\((\w+)\)"))
        {
            object value = typeof(Native).GetMethod($"muster_default_{match.Groups[1]}").Invoke(null, null);
            Console.WriteLine($"CHECK(sizeof(muster_{match.Groups[1]}) == {value.GetType().GetField("Size").GetValue(value)})");
        }
        foreach (Match match in Matches(header, @"\nMUSTER_API .*?(\w+)\("))
            Marshal.Prelink(typeof(Native).GetMethod(match.Groups[1].Value));
    }
}
