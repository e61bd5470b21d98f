#pragma once

#include <aio/async_result.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/tokens/deferred.hpp>

#include <tuple>
#include <utility>

namespace aio {

// Adapts another token: the error and the values arrive as one tuple, so nothing is thrown.
// Write as_tuple(token), or plain as_tuple for as_tuple(deferred).
template <class Token>
struct as_tuple_t {
    Token inner_token;

    template <class Other>
    as_tuple_t<Other> operator()(Other token) const {
        return {std::move(token)};
    }
};

inline constexpr as_tuple_t<deferred_t> as_tuple{};

template <class Token, class... Results>
struct async_result<as_tuple_t<Token>, void(Results...)> {
    template <class Handler>
    struct packing_handler {
        Handler inner_handler;

        void operator()(Results... results) {
            std::move(inner_handler)(std::tuple<Results...>(std::move(results)...));
        }
    };

    template <class Initiation, class... Args>
    static auto initiate(Initiation initiation, as_tuple_t<Token> token, Args... args) {
        auto pack = []<class Handler>(Handler handler) {
            return packing_handler<Handler>{std::move(handler)};
        };
        return async_initiate<void(std::tuple<Results...>)>(
            detail::adapted_initiation{std::move(initiation), pack}, std::move(token.inner_token),
            std::move(args)...);
    }
};

} // namespace aio
