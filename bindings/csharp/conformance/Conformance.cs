// C#'s answers. tests/conformance/run.py describes them.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Isohull;

using var engine = new BakeEngine();
using var shapes = new Shapes();
foreach (string line in File.ReadAllLines("cases.txt"))
{
    string[] words = line.Split(' ');
    (string name, string type, string atlas) = (words[0], words[1], words[10]);
    if (type is not ("uint8" or "uint16" or "float32")) continue;
    byte[] bytes = File.ReadAllBytes($"{name}.pixels");
    try
    {
        Console.WriteLine($"{name} pixels {(atlas == "-" ? HashOfPicture(words, bytes) : HashesOfFrames(words, bytes))}");
    }
    catch (IsohullException error)
    {
        Console.WriteLine($"{name} pixels error: {error.Message}");
    }
}

string HashOfPicture(string[] words, byte[] bytes)
{
    (int width, int height, int channels) = SizeOf(words);
    PictureOptions options = OptionsOf(words);
    using Picture picture = words[1] switch
    {
        "uint8" => new Picture(bytes, width, height, channels, options),
        "uint16" => new Picture(MemoryMarshal.Cast<byte, ushort>(bytes), width, height, channels, options),
        _ => new Picture(MemoryMarshal.Cast<byte, float>(bytes), width, height, channels, options),
    };
    engine.Bake(picture, null, shapes);
    return $"{shapes.Hash:x16}";
}

string HashesOfFrames(string[] words, byte[] bytes)
{
    (int width, int height, int channels) = SizeOf(words);
    var options = new SheetOptions { Picture = OptionsOf(words), Atlas = File.ReadAllText(words[10]) };
    using Sprites sprites = words[1] switch
    {
        "uint8" => new Sprites(bytes, width, height, channels, options),
        "uint16" => new Sprites(MemoryMarshal.Cast<byte, ushort>(bytes), width, height, channels, options),
        _ => new Sprites(MemoryMarshal.Cast<byte, float>(bytes), width, height, channels, options),
    };
    engine.Bake(sprites);
    return string.Join(",", Enumerable.Range(0, sprites.Frames.Count).Select(frame =>
    {
        sprites.GetGeometry(frame, shapes);
        return $"{shapes.Hash:x16}";
    }));
}

static (int, int, int) SizeOf(string[] words) => (int.Parse(words[2]), int.Parse(words[3]), int.Parse(words[4]));

static double? Number(string word) => word == "-" ? null : double.Parse(word, CultureInfo.InvariantCulture);

static PictureOptions OptionsOf(string[] words)
{
    (string channel, string key) = (words[5], words[6]);
    return new PictureOptions
    {
        Channel = channel == "-" ? Channel.Auto : Enum.Parse<Channel>(channel, ignoreCase: true),
        KeyIsCorner = key == "corner",
        Key = key is "-" or "corner" ? null : Convert.ToInt32(key, 16),
        Level = Number(words[7]),
        NoData = Number(words[8]),
    };
}
