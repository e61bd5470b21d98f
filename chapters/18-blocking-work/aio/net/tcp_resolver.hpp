#pragma once

#include <aio/async_result.hpp>
#include <aio/base/tcp.hpp>
#include <aio/detail/handler_operation.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/io_context.hpp>
#include <aio/tokens/deferred.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace aio {

// Turns a host and a service, each a name or a number, into endpoints. getaddrinfo() blocks and no
// backend can wait for it, so it always runs on the pool.
class ip::tcp::resolver {
public:
    class entry {
    public:
        explicit entry(const tcp::endpoint& found) : endpoint_(found) {}

        tcp::endpoint endpoint() const { return endpoint_; }
        operator tcp::endpoint() const { return endpoint_; }

    private:
        tcp::endpoint endpoint_;
    };

    using results_type = std::vector<entry>;

    explicit resolver(any_io_executor executor);
    resolver(resolver&& other) noexcept;
    resolver& operator=(resolver&& other) noexcept;
    ~resolver() { cancel(); }

    any_io_executor get_executor() const { return executor_; }

    // Aborts the look-ups that have not begun. One that has cannot be stopped, and keeps its
    // result.
    void cancel();

    // Blocks the calling thread, and throws on failure.
    static results_type resolve(std::string_view host, std::string_view service);

    // Completes with (error_code, results_type). On success there is at least one entry.
    template <class Token = deferred_t>
    auto async_resolve(std::string_view host, std::string_view service, Token&& token = {}) {
        auto initiation = [this, host = std::string(host),
                           service = std::string(service)](auto handler) {
            auto op = detail::make_operation<look_up>(*context_, executor_, std::move(handler));
            op->host = host;
            op->service = service;
            start(std::move(op));
        };
        return async_initiate<void(error_code, results_type)>(
            detail::initiation_on(*context_, std::move(initiation)), std::forward<Token>(token));
    }

private:
    struct look_up : detail::cancellable_operation {
        std::string host;
        std::string service;
        results_type found;

        std::tuple<error_code, results_type> results() { return {error, std::move(found)}; }
    };

    void start(detail::operation_ptr<look_up> op);

    any_io_executor executor_;
    io_context* context_;
    std::shared_ptr<detail::blocking_queue> queue_; // Made by the first look-up.
};

} // namespace aio
