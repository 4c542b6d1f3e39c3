// The vector operations of one field. Each is a functor or two that for_each runs on either back end.

#include "verglas/vector.hpp"

#include "instance.hpp"
#include "vector/elementwise.hpp"
#include "vector/folds.hpp"
#include "vector/permutations.hpp"
#include "vector/sparse.hpp"

template struct verglas::detail::Vectors<verglas::detail::Instance>;
