// C#'s answers. tests/conformance/run.py describes them.
using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using Isohull;

using var engine = new BakeEngine();
using var shapes = new Shapes();
foreach (string line in File.ReadAllLines("cases.txt"))
{
    string[] words = line.Split(' ');
    (string name, string type, string atlas) = (words[0], words[1], words[10]);
    if (atlas != "-" || type is not ("uint8" or "uint16" or "float32")) continue;
    try
    {
        using Picture picture = Read(words, File.ReadAllBytes($"{name}.pixels"));
        engine.Bake(picture, null, shapes);
        Console.WriteLine($"{name} pixels {shapes.Hash:x16}");
    }
    catch (IsohullException error)
    {
        Console.WriteLine($"{name} pixels error: {error.Message}");
    }
}

static double? Number(string word) => word == "-" ? null : double.Parse(word, CultureInfo.InvariantCulture);

static Picture Read(string[] words, byte[] bytes)
{
    (int width, int height, int channels) = (int.Parse(words[2]), int.Parse(words[3]), int.Parse(words[4]));
    (string channel, string key) = (words[5], words[6]);
    var options = new PictureOptions
    {
        Channel = channel == "-" ? Channel.Auto : Enum.Parse<Channel>(channel, ignoreCase: true),
        KeyIsCorner = key == "corner",
        Key = key is "-" or "corner" ? null : Convert.ToInt32(key, 16),
        Level = Number(words[7]),
        NoData = Number(words[8]),
    };
    return words[1] switch
    {
        "uint8" => new Picture(bytes, width, height, channels, options),
        "uint16" => new Picture(MemoryMarshal.Cast<byte, ushort>(bytes), width, height, channels, options),
        _ => new Picture(MemoryMarshal.Cast<byte, float>(bytes), width, height, channels, options),
    };
}
