#pragma once

#include <aio/async_result.hpp>
#include <aio/coroutines/awaitable.hpp>
#include <aio/detail/unpack_results.hpp>
#include <aio/tokens/deferred.hpp>

#include <utility>

namespace aio {

// The token that returns an awaitable. Nothing starts until that is awaited or spawned.
struct use_awaitable_t {};
inline constexpr use_awaitable_t use_awaitable;

template <class... Results>
struct async_result<use_awaitable_t, void(Results...)> {
    template <class Initiation, class... Args>
    static awaitable<detail::unpacked_t<Results...>>
    initiate(Initiation initiation, use_awaitable_t /*token*/, Args... args) {
        co_return co_await async_initiate<void(Results...)>(std::move(initiation), deferred,
                                                            std::move(args)...);
    }
};

} // namespace aio
