// The first part of an OpenEXR file, as floats, through the library of that name. The picture is its
// display window, which is 0 where the file has no data.
#include <algorithm>
#include <array>

#include "formats/decode/decoder.hpp"
#include "platform/file.hpp"

#ifdef ISOHULL_HAS_OPENEXR
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfVersion.h>
#endif

namespace isohull::detail {

#ifdef ISOHULL_HAS_OPENEXR

namespace {

class ExrStream final : public Imf::IStream {
 public:
  explicit ExrStream(std::FILE* file) : Imf::IStream("the file"), file_(file) {}

  bool read(char* out, int count) override {
    const auto wanted = static_cast<std::size_t>(count);
    has_ended_early_ = std::fread(out, 1, wanted, file_) < wanted;
    if (has_ended_early_) throw Iex::InputExc("it ends early");
    return true;
  }
  std::uint64_t tellg() override { return position_in(file_); }
  void seekg(std::uint64_t position) override { seek(file_, position); }
  bool has_ended_early() const { return has_ended_early_; }

 private:
  std::FILE* file_;
  bool has_ended_early_ = false;
};

/// The colours if it has them, and else its one height; then any alpha.
std::vector<std::string> exr_channels_to_read(const Imf::ChannelList& stored) {
  const auto has_channel = [&](const char* name) { return stored.findChannel(name) != nullptr; };
  std::vector<std::string> names;
  if (has_channel("R") && has_channel("G") && has_channel("B")) {
    names = {"R", "G", "B"};
  } else if (has_channel("Y") || has_channel("R")) {
    names = {has_channel("Y") ? "Y" : "R"};
  } else {
    for (auto channel = stored.begin(); channel != stored.end(); ++channel) {
      if (std::string_view(channel.name()) != "A") names.emplace_back(channel.name());
    }
    if (names.size() > 1)
      fail(ErrorCode::unsupported, "the OpenEXR file has several channels, and none is named R or Y");
  }
  if (has_channel("A")) names.emplace_back("A");
  if (names.empty()) fail(ErrorCode::corrupt, "the OpenEXR file has no channel");
  return names;
}

class ExrDecoder final : public Decoder {
 public:
  ExrDecoder(std::FILE* file, const ImageOptions& options) : stream_(file) {
    call([&] { check_size(options); });
    call([&] { file_.emplace(stream_, /*threads*/ 0); });
    const std::vector<std::string> names = exr_channels_to_read(file_->header().channels());
    form_.channels = names.size();
    form_.type = SampleType::float32;
    form_.max_value = 0;
    row_.resize(form_.columns() * form_.channels);
    stored_row_.resize(stored_.columns() * form_.channels);
    const Imath::Box2i& window = file_->header().dataWindow();
    const std::size_t step = form_.channels * sizeof(float);
    Imf::FrameBuffer one_row;
    for (std::size_t channel = 0; channel < names.size(); ++channel) {
      Imf::Slice slice = Imf::Slice::Make(Imf::FLOAT, &stored_row_[channel], Imath::V2i(window.min.x, 0),
                                          stored_.width, 1, step);
      slice.yStride = 0;
      one_row.insert(names[channel], slice);
    }
    call([&] { file_->setFrameBuffer(one_row); });
  }

 private:
  /// Opening the file allocates for the size that it claims, so the header is first read by itself.
  void check_size(const ImageOptions& options) {
    std::array<int, 2> magic_and_version{};
    stream_.read(reinterpret_cast<char*>(magic_and_version.data()), sizeof(magic_and_version));
    // The library allocates what an attribute claims before it reads it, so all must be seen to be there.
    const bool has_several_parts = Imf::isMultiPart(magic_and_version[1]);
    while (pass_header() && has_several_parts) {
    }
    stream_.seekg(sizeof(magic_and_version));
    Imf::Header header;
    header.readFrom(stream_, magic_and_version[1]);
    const auto take_size = [&](const Imath::Box2i& window, PixelForm& form) {
      form.set_size(static_cast<std::uint64_t>(std::int64_t{window.max.x} - window.min.x + 1),
                    static_cast<std::uint64_t>(std::int64_t{window.max.y} - window.min.y + 1), options);
    };
    take_size(header.dataWindow(), stored_);
    take_size(header.displayWindow(), form_);
    stream_.seekg(0);
  }

  /// Reads past a name that ends with a 0. Returns whether it had any letters.
  bool pass_name() {
    std::size_t length = 0;
    for (char letter = 0; stream_.read(&letter, 1) && letter != 0;) ++length;
    return length > 0;
  }

  /// Reads past the attributes of one part, each a name, a type and a sized value. Returns whether it had
  /// any.
  bool pass_header() {
    constexpr int chunk_size = 4096;
    std::array<char, chunk_size> chunk{};
    bool has_any = false;
    while (pass_name()) {
      has_any = true;
      pass_name();
      int size = 0;
      stream_.read(reinterpret_cast<char*>(&size), sizeof(size));
      for (; size > 0; size -= chunk_size) stream_.read(chunk.data(), std::min(size, chunk_size));
    }
    return has_any;
  }

  template <class Work>
  void call(const Work& work) {
    try {
      work();
    } catch (const Iex::BaseExc& error) {
      fail(ErrorCode::corrupt, stream_.has_ended_early()
                                   ? "the file is truncated: the OpenEXR file ends early"
                                   : std::string("cannot decode this OpenEXR file: ") + error.what());
    }
  }

  const void* decode_row(std::size_t row) override {
    const Imath::Box2i& data = file_->header().dataWindow();
    const Imath::Box2i& shown = file_->header().displayWindow();
    const int y = shown.min.y + static_cast<int>(row);
    const int left = std::max(data.min.x, shown.min.x);
    const int right = std::min(data.max.x, shown.max.x);
    std::ranges::fill(row_, 0.0F);
    if (y < data.min.y || y > data.max.y || left > right) return row_.data();
    call([&] { file_->readPixels(y); });
    const auto values_in = [this](int pixels) { return static_cast<std::size_t>(pixels) * form_.channels; };
    std::copy_n(&stored_row_[values_in(left - data.min.x)], values_in(right - left + 1),
                &row_[values_in(left - shown.min.x)]);
    return row_.data();
  }

  ExrStream stream_;
  std::optional<Imf::InputFile> file_;
  /// The size of the data window.
  PixelForm stored_;
  Buffer<float> stored_row_;
  Buffer<float> row_;
};

}  // namespace

std::unique_ptr<Decoder> open_exr(std::FILE* file, const ImageOptions& options) {
  return std::make_unique<ExrDecoder>(file, options);
}

#else

std::unique_ptr<Decoder> open_exr(std::FILE*, const ImageOptions&) {
  fail_without_library("OpenEXR", "the OpenEXR library");
}

#endif

}  // namespace isohull::detail
