#include <aio/cancellation/timeout.hpp>

#include <aio/tokens/bind_executor.hpp>

#include <stdexcept>

namespace aio::detail {

std::shared_ptr<timeout> timeout::start(const any_io_executor& operations,
                                        const any_io_executor& handlers, time_point deadline,
                                        cancellation_slot parent) {
    io_context* loop = operations.find_event_loop();
    loop = loop ? loop : handlers.find_event_loop();
    if (loop == nullptr) {
        throw std::invalid_argument("cancel_after needs an io_context for its timer, and neither "
                                    "the operation nor its handler names one");
    }
    auto started =
        std::allocate_shared<timeout>(recycling_allocator<timeout>(), *loop, deadline, parent);
    auto on_expiry = [started](error_code error) {
        if (!error) {
            started->state.emit();
        }
    };
    started->timer.async_wait(bind_executor(handlers, std::move(on_expiry)));
    return started;
}

} // namespace aio::detail
