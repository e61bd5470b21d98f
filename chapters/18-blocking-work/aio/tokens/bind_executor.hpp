#pragma once

#include <aio/executor.hpp>
#include <aio/tokens/binder.hpp>
#include <aio/tokens/deferred.hpp>

#include <utility>

namespace aio {
namespace detail {

struct executor_binding {
    any_io_executor executor;

    const any_io_executor& get_executor() const { return executor; }
};

} // namespace detail

// Adapts any token: its handler runs on `executor`, and not on that of the operation's object.
template <class Token = deferred_t>
detail::binder<detail::executor_binding, Token> bind_executor(any_io_executor executor,
                                                              Token token = {}) {
    return {{std::move(executor)}, std::move(token)};
}

} // namespace aio
