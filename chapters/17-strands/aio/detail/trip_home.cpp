#include <aio/detail/trip_home.hpp>

#include <utility>

namespace aio::detail {

std::unique_ptr<trip_home> trip_home::to(const any_io_executor& executor) {
    auto trip = std::make_unique<trip_home>();
    trip->home = make_work_guard(executor);
    return trip;
}

trip_home::~trip_home() = default;

void trip_home::make(operation_ptr<> op) {
    made = true;
    // A copy, since another thread may free the operation, and this with it, before the call
    // returns.
    const any_io_executor executor = home.get_executor();
    executor.enqueue(std::move(op));
}

} // namespace aio::detail
