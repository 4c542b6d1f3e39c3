// All of Verglas.
#pragma once

#include "verglas/base/error.hpp"
#include "verglas/build.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/bytes.hpp"
#include "verglas/field/power.hpp"
#include "verglas/field/random.hpp"
#include "verglas/field/roots.hpp"
#include "verglas/field/square_root.hpp"
#include "verglas/field/text.hpp"
#include "verglas/msm.hpp"
#include "verglas/ntt.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/device.hpp"
#include "verglas/runtime/for_each.hpp"
#include "verglas/runtime/view.hpp"
