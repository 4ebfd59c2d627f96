// Unreal's build tool is not free, so the types that the exported module needs are here. Given the module's folder and a
// platform, this prints what the module's rules ask for.
using System;
using System.Collections.Generic;
using System.IO;

namespace UnrealBuildTool
{
    public enum UnrealTargetPlatform { Win64, Linux, Mac }

    public class ReadOnlyTargetRules
    {
        public UnrealTargetPlatform Platform { get; internal set; }
    }

    public class BuildException : Exception
    {
        public BuildException(string format, params object[] arguments) : base(string.Format(format, arguments)) { }
    }

    public class ModuleRules
    {
        public enum ModuleType { CPlusPlus, External }

        public class RuntimeDependencyList
        {
            internal readonly List<string> Copies = new List<string>();

            public void Add(string path, string sourcePath) => Copies.Add($"{sourcePath} to {path}");
        }

        public ModuleType Type;
        public readonly List<string> PublicSystemIncludePaths = new List<string>();
        public readonly List<string> PublicAdditionalLibraries = new List<string>();
        public readonly RuntimeDependencyList RuntimeDependencies = new RuntimeDependencyList();

        public ModuleRules(ReadOnlyTargetRules target) { }

        public string ModuleDirectory => Path.GetFullPath(Environment.GetCommandLineArgs()[1]);
    }

    static class PrintRules
    {
        static void Print(string line) => Console.WriteLine(line.Replace(Environment.CurrentDirectory + "/", ""));

        static void Main(string[] arguments)
        {
            var platform = (UnrealTargetPlatform)Enum.Parse(typeof(UnrealTargetPlatform), arguments[1]);
            try
            {
                ModuleRules rules = new MusterSdk(new ReadOnlyTargetRules { Platform = platform });
                Print(rules.Type.ToString());
                rules.PublicSystemIncludePaths.ForEach(path => Print("include " + path));
                rules.PublicAdditionalLibraries.ForEach(path => Print("link " + path));
                rules.RuntimeDependencies.Copies.ForEach(copy => Print("copy " + copy));
            }
            catch (BuildException error)
            {
                Print(error.Message);
            }
        }
    }
}
