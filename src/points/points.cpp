// The operations on the points of one group. Each is a functor or a few that for_each runs on either back
// end.

#include "verglas/points.hpp"

#include "instance.hpp"
#include "points/check.hpp"
#include "points/compression.hpp"
#include "points/convert.hpp"
#include "points/ecntt.hpp"
#include "points/fixed_base.hpp"
#include "points/membership_constants.hpp"
#include "points/multiply.hpp"

namespace verglas::detail {

template struct Points<Instance>;
template struct Ecntt<Instance>;
template const Membership<Working<Instance>>& Membership<Working<Instance>>::get();

}  // namespace verglas::detail
