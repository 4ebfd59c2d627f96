#include "core/export/unreal_module.h"

namespace muster {

ExportFile unrealModule() {
    return {"MusterSdk.Build.cs", R"(// Written by Muster. The next export replaces it.
using System.IO;
using UnrealBuildTool;

// Links libmuster from the SDK that is unpacked beside this file, and ships it with the game.
public class MusterSdk : ModuleRules
{
	public MusterSdk(ReadOnlyTargetRules Target) : base(Target)
	{
		Type = ModuleType.External;

		if (Target.Platform == UnrealTargetPlatform.Win64)
		{
			UseSdk("muster-*-windows-x86_64", "lib/muster.lib", "bin/muster.dll");
		}
		else if (Target.Platform == UnrealTargetPlatform.Linux)
		{
			UseSdk("muster-*-linux-x86_64", "lib/libmuster.so", "lib/libmuster.so.1");
		}
		else
		{
			throw new BuildException("Muster has no SDK for {0}.", Target.Platform);
		}
	}

	void UseSdk(string FolderPattern, string Linked, string Loaded)
	{
		string[] Found = Directory.GetDirectories(ModuleDirectory, FolderPattern);
		if (Found.Length != 1)
		{
			throw new BuildException("{0} must hold one folder named {1}, and has {2}.", ModuleDirectory, FolderPattern, Found.Length);
		}
		string Sdk = Found[0];
		PublicSystemIncludePaths.Add(Path.Combine(Sdk, "include"));
		PublicAdditionalLibraries.Add(FileIn(Sdk, Linked));
		// The system finds a library beside the binary that needs it, so the game has no code to load it.
		RuntimeDependencies.Add("$(BinaryOutputDir)/" + Path.GetFileName(Loaded), FileIn(Sdk, Loaded));
		RuntimeDependencies.Add("$(BinaryOutputDir)/Muster-THIRD-PARTY-NOTICES.txt", FileIn(Sdk, "THIRD-PARTY-NOTICES.txt"));
	}

	static string FileIn(string Sdk, string Name)
	{
		string FullName = Path.GetFullPath(Path.Combine(Sdk, Name));
		if (!File.Exists(FullName))
		{
			throw new BuildException("Muster's SDK lacks {0}.", FullName);
		}
		return FullName;
	}
}
)"};
}

std::string_view unrealModuleSteps() {
    return R"guide(## Running the battle with libmuster

The tables are for a game that simulates in its own way. To get the run that the editor shows, link Muster's runtime and play a
pack. This module has never been loaded in Unreal.

1. Copy `MusterSdk.Build.cs` to `Source/ThirdParty/MusterSdk` in your project.
2. Unpack the SDK of each platform there, so that it holds `muster-VERSION-windows-x86_64` or `muster-VERSION-linux-x86_64`. If
   Windows cannot make the link `lib/libmuster.so`, copy `lib/libmuster.so.1` to that name.
3. Add `"MusterSdk"` to `PrivateDependencyModuleNames` in your game's `Build.cs`.
4. Export the `pack` target to `Content/Muster`, and list `Muster` under **Additional Non-Asset Directories to Package**.
5. Read the pack with `FFileHelper::LoadFileToArray`, since a packaged game keeps it in an archive, and start a run:

```cpp
#include <muster/muster.h>

// If it fails, log UTF8_TO_TCHAR(muster_last_error()).
bool StartBattle(const void* Bytes, size_t Size, muster_pack& Pack, muster_sim& Sim)
{
	const muster_sim_def Def = muster_default_sim_def();
	return muster_load_pack_from_memory(Bytes, Size, &Pack) == MUSTER_OK && muster_create_sim(Pack, &Def, &Sim) == MUSTER_OK;
}
```

Call `muster_step` at the pack's tick rate. In each frame, `muster_write_transforms` with `MUSTER_AXES_UNREAL` gives centimetres and
quaternions for an instanced static mesh. Commands and queries keep Muster's axes: Unreal's (X, Y, Z) is (X, -Y, Z) / 100.
Destroy the simulation and the pack in `EndPlay`. `muster.h` documents each function.
)guide";
}

} // namespace muster
