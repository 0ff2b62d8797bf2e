// Runs a game in the way of Godot's editor: its assemblies are loaded from memory, so they have no folder in which
// .NET could look, and native libraries are found only through the game's list of dependencies.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

internal sealed class EngineHost : AssemblyLoadContext
{
    private readonly AssemblyDependencyResolver dependencies;

    private EngineHost(string game) : base(isCollectible: true) => dependencies = new AssemblyDependencyResolver(game);

    private static void Main(string[] arguments)
    {
        Assembly game = new EngineHost(arguments[0]).FromMemory(arguments[0]);
        game.EntryPoint!.Invoke(null, new object[] { Array.Empty<string>() });
    }

    protected override Assembly? Load(AssemblyName name) =>
        dependencies.ResolveAssemblyToPath(name) is string path ? FromMemory(path) : null;

    protected override IntPtr LoadUnmanagedDll(string name) =>
        dependencies.ResolveUnmanagedDllToPath(name) is string path ? LoadUnmanagedDllFromPath(path) : IntPtr.Zero;

    private Assembly FromMemory(string path) => LoadFromStream(new MemoryStream(File.ReadAllBytes(path)));
}
