// Every choice here favours OpenCV: buffers are reused, no hierarchy is asked for, straight runs are
// compressed, and holes and triangles get no hull.
#include "opencv_route.hpp"

#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif

std::size_t opencv_route(const std::uint8_t* samples, int width, int height,
                         [[maybe_unused]] bool link_runs) {
  static cv::Mat mask = (cv::setNumThreads(1), cv::Mat());
  static std::vector<std::vector<cv::Point>> contours;
  static std::vector<cv::Point> simplified;
  static std::vector<cv::Point> hull;

  const cv::Mat image(height, width, CV_8UC1, const_cast<std::uint8_t*>(samples));
  cv::threshold(image, mask, 127, 255, cv::THRESH_BINARY);
#if CV_VERSION_MAJOR >= 5
  if (link_runs) cv::findContoursLinkRuns(mask, contours);
#endif
  if (!link_runs) cv::findContours(mask, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);

  std::size_t kept = 0;
  for (const std::vector<cv::Point>& contour : contours) {
    cv::approxPolyDP(contour, simplified, 1, true);
    kept += simplified.size();
    double twice_area = 0;
    for (std::size_t i = 2; i < simplified.size(); ++i) {
      twice_area += (simplified[i - 1] - simplified[0]).cross(simplified[i] - simplified[0]);
    }
    const bool is_hole = link_runs ? twice_area < 0 : twice_area > 0;
    if (!is_hole && simplified.size() > 3) cv::convexHull(simplified, hull);
  }
  return kept;
}
