// The simulated half of the proactor: the runtime makes the non-blocking call itself.
#pragma once

#include <aio/detail/io_operation.hpp>

namespace aio::detail {

enum class attempt {
    finished,       // With a result or with an error.
    finished_short, // A read that got less than it had room for.
    would_block,
};

// Sends the connection request. perform() later collects the answer.
attempt begin_connect(io_operation& op);

// Takes `op` as far as it can go without waiting.
attempt perform(io_operation& op);

} // namespace aio::detail
