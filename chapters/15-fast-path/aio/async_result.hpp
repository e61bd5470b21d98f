// The meeting point of operations and completion tokens.
//
// An operation supplies a signature (what it completes with) and an initiation (a function that
// starts it, given a handler). The token decides which handler, when to start, and what to return.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace aio {

namespace detail {

template <class Handler, class Signature>
inline constexpr bool callable_as = false;

template <class Handler, class... Results>
inline constexpr bool callable_as<Handler, void(Results...)> = std::invocable<Handler, Results...>;

} // namespace detail

// Never defined: it is there so that the compiler's error spells out the expected signature.
template <class Signature>
struct handler_must_be_callable_as;

// Specialise this to make a new kind of token. Any other token is taken to be the handler itself:
// the operation starts now and returns nothing.
template <class Token, class Signature>
struct async_result {
    template <class Initiation, class... Args>
    static void initiate(Initiation&& initiation, Token handler, Args&&... args) {
        if constexpr (detail::callable_as<Token, Signature>) {
            std::forward<Initiation>(initiation)(std::move(handler), std::forward<Args>(args)...);
        } else {
            handler_must_be_callable_as<Signature>();
        }
    }
};

// Every operation ends in this call. A lazy token stores copies of `initiation` and `args`, so pass
// a socket as a pointer, in a capture or with std::ref.
template <class Signature, class Initiation, class Token, class... Args>
    requires std::is_function_v<Signature>
auto async_initiate(Initiation&& initiation, Token&& token, Args&&... args) {
    return async_result<std::decay_t<Token>, Signature>::initiate(
        std::forward<Initiation>(initiation), std::forward<Token>(token),
        std::forward<Args>(args)...);
}

// The same, spelled async_initiate<Token, Signature>(initiation, token) for a `Token&& token`.
template <class Token, class Signature, class Initiation, class... Args>
    requires std::is_function_v<Signature>
auto async_initiate(Initiation&& initiation, std::type_identity_t<Token>& token, Args&&... args) {
    return async_initiate<Signature>(std::forward<Initiation>(initiation),
                                     std::forward<Token>(token), std::forward<Args>(args)...);
}

} // namespace aio
