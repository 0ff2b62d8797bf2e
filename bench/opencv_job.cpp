// The whole job with OpenCV: the outlines of the alpha of each PNG file that is named. It writes no files.
#include <cstdio>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include "opencv_route.hpp"

int main(int argc, char** argv) {
  cv::setNumThreads(1);
  cv::Mat alpha;
  std::size_t vertices = 0;
  for (int file = 1; file < argc; ++file) {
    const cv::Mat image = cv::imread(argv[file], cv::IMREAD_UNCHANGED);
    cv::extractChannel(image, alpha, image.channels() - 1);
    vertices += opencv_route(alpha.data, alpha.cols, alpha.rows, /*link_runs=*/true);
  }
  std::printf("%zu vertices\n", vertices);
}
