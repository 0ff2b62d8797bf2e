// A polygon has the material of its surface, so the mass of a body of several materials comes from its
// samples. They say how the densities change the mass of the polygons, so that one density gives just what
// Box2D would.
#pragma once

#include "fit/mass.hpp"

namespace isohull::detail {

class MixedDensity {
 public:
  /// The sums are taken about this point. One near the body keeps them small.
  explicit MixedDensity(Point about) : about_(about) {}

  void add(const Mass& part, double density) {
    const Point place{part.centroid.x - about_.x, part.centroid.y - about_.y};
    plain_.add(part, place, 1);
    dense_.add(part, place, density);
  }

  bool is_empty() const { return plain_.mass == 0; }

  // What the densities do to the mass at unit density. It must not be empty.

  double mass_factor() const { return dense_.mass / plain_.mass; }
  double inertia_factor() const { return dense_.inertia() / plain_.inertia(); }
  Point shift_of_centre() const {
    return {dense_.centre().x - plain_.centre().x, dense_.centre().y - plain_.centre().y};
  }

 private:
  struct Moments {
    void add(const Mass& part, Point place, double density) {
      const double weight = density * part.area;
      mass += weight;
      first = {first.x + weight * place.x, first.y + weight * place.y};
      second += density * part.inertia + weight * (place.x * place.x + place.y * place.y);
    }
    Point centre() const { return {first.x / mass, first.y / mass}; }
    double inertia() const { return second - (first.x * first.x + first.y * first.y) / mass; }

    double mass = 0;
    Point first;
    double second = 0;
  };

  Point about_;
  Moments plain_;
  Moments dense_;
};

}  // namespace isohull::detail
