#pragma once

#include <aio/async_result.hpp>
#include <aio/detail/initiation.hpp>

#include <concepts>
#include <utility>

namespace aio {
namespace detail {

// A token or a handler, together with one thing that it says about itself.
template <class Binding, class Inner>
struct binder : Binding {
    Inner inner_handler;

    template <class... Results>
        requires std::invocable<Inner, Results...>
    void operator()(Results&&... results) {
        std::move(inner_handler)(std::forward<Results>(results)...);
    }
};

} // namespace detail

// The inner token makes the handler, and the binding moves over to that.
template <class Binding, class Token, class Signature>
struct async_result<detail::binder<Binding, Token>, Signature> {
    template <class Initiation, class... Args>
    static auto initiate(Initiation initiation, detail::binder<Binding, Token> token,
                         Args... args) {
        auto bind = [binding = static_cast<const Binding&>(token)]<class Handler>(Handler handler) {
            return detail::binder<Binding, Handler>{binding, std::move(handler)};
        };
        return async_initiate<Signature>(
            detail::adapted_initiation{std::move(initiation), std::move(bind)},
            std::move(token.inner_handler), std::move(args)...);
    }
};

} // namespace aio
