// A handler receives an error and some values. A future or a co_await must instead throw the error
// and return the rest: nothing, one value, or a tuple of several.
#pragma once

#include <aio/base/error.hpp>

#include <exception>
#include <tuple>
#include <utility>

namespace aio::detail {

template <class... Values>
auto unpack_values(Values... values) {
    if constexpr (sizeof...(Values) == 1) {
        return (std::move(values), ...);
    } else if constexpr (sizeof...(Values) > 1) {
        return std::tuple<Values...>(std::move(values)...);
    }
}

template <class... Values>
auto unpack_results(Values... values) {
    return unpack_values(std::move(values)...);
}

template <class... Values>
auto unpack_results(error_code error, Values... values) {
    if (error) {
        throw system_error(error);
    }
    return unpack_values(std::move(values)...);
}

template <class... Values>
auto unpack_results(std::exception_ptr exception, Values... values) {
    if (exception) {
        std::rethrow_exception(std::move(exception));
    }
    return unpack_values(std::move(values)...);
}

template <class... Results>
using unpacked_t = decltype(unpack_results(std::declval<Results>()...));

} // namespace aio::detail
