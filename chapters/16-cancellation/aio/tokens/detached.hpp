#pragma once

#include <aio/async_result.hpp>

namespace aio {

// The token for a result that nobody wants: it starts now and ignores the outcome, errors and
// exceptions included. It is simply a handler that accepts anything.
struct detached_t {
    void operator()(const auto&... /*results*/) const {}
};

inline constexpr detached_t detached;

} // namespace aio
