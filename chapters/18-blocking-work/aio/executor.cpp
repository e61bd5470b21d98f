#include <aio/executor.hpp>

#include <stdexcept>

namespace aio {

io_context& any_io_executor::event_loop() const {
    io_context* loop = find_event_loop();
    if (loop == nullptr) {
        throw std::invalid_argument("an I/O object needs the executor of an io_context");
    }
    return *loop;
}

} // namespace aio
