// OpenCV's routes from samples to simplified contours and hulls. Each version of OpenCV is a module that is
// loaded at run time, so that two can be timed in one run.
#pragma once

#include <cstddef>
#include <cstdint>

/// Returns the number of vertices kept. `link_runs` picks findContoursLinkRuns, which needs OpenCV 4.10.
extern "C" std::size_t opencv_route(const std::uint8_t* samples, int width, int height, bool link_runs);
