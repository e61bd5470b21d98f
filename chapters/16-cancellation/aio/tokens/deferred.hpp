#pragma once

#include <aio/async_result.hpp>

#include <tuple>
#include <utility>

namespace aio {

// The token that starts nothing. It returns the operation as a value, to be started later by
// calling it with another token.
struct deferred_t {};
inline constexpr deferred_t deferred;

template <class Signature, class Initiation, class... Args>
class [[nodiscard("a deferred operation does nothing until it is started")]] deferred_operation {
public:
    explicit deferred_operation(Initiation initiation, Args... args)
        : initiation_(std::move(initiation)), args_(std::move(args)...) {}

    // Called on an rvalue it gives up its arguments; on an lvalue it copies them and can be reused.
    template <class Self, class Token>
    auto operator()(this Self&& self, Token token) {
        const auto initiate = [&](Args... args) {
            return async_initiate<Signature>(Initiation(std::forward<Self>(self).initiation_),
                                             std::move(token), std::move(args)...);
        };
        return std::apply(initiate, std::forward<Self>(self).args_);
    }

private:
    Initiation initiation_;
    std::tuple<Args...> args_;
};

template <class... Results>
struct async_result<deferred_t, void(Results...)> {
    template <class Initiation, class... Args>
    static auto initiate(Initiation initiation, deferred_t /*token*/, Args... args) {
        return deferred_operation<void(Results...), Initiation, Args...>(std::move(initiation),
                                                                         std::move(args)...);
    }
};

} // namespace aio
