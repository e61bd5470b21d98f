#pragma once

#include <aio/async_result.hpp>
#include <aio/base/error.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/tokens/deferred.hpp>

#include <utility>

namespace aio {

// Adapts another token: the error is stored in a variable of yours, so nothing is thrown.
template <class Token>
struct redirect_error_t {
    Token inner_token;
    error_code* destination;
};

template <class Token>
redirect_error_t<Token> redirect_error(Token token, error_code& destination) {
    return {std::move(token), &destination};
}

inline redirect_error_t<deferred_t> redirect_error(error_code& destination) {
    return {deferred, &destination};
}

// An operation that has no error_code, such as post(), is left as it is.
template <class Token, class Signature>
struct async_result<redirect_error_t<Token>, Signature> {
    template <class Initiation, class... Args>
    static auto initiate(Initiation initiation, redirect_error_t<Token> token, Args... args) {
        return async_initiate<Signature>(std::move(initiation), std::move(token.inner_token),
                                         std::move(args)...);
    }
};

template <class Token, class... Values>
struct async_result<redirect_error_t<Token>, void(error_code, Values...)> {
    template <class Handler>
    struct redirecting_handler {
        Handler inner_handler;
        error_code* destination;

        void operator()(error_code error, Values... values) {
            *destination = error;
            std::move(inner_handler)(std::move(values)...);
        }
    };

    template <class Initiation, class... Args>
    static auto initiate(Initiation initiation, redirect_error_t<Token> token, Args... args) {
        auto redirect = [to = token.destination]<class Handler>(Handler handler) {
            return redirecting_handler<Handler>{std::move(handler), to};
        };
        return async_initiate<void(Values...)>(
            detail::adapted_initiation{std::move(initiation), redirect},
            std::move(token.inner_token), std::move(args)...);
    }
};

} // namespace aio
