// Picks the backend, at compile time. No other file of the runtime asks which one it has.
// The first line that fits wins; define AIO_USE_SELECT (for example) to pass over the ones before
// it.
#pragma once

#include <aio/backend/seam.hpp>

// clang-format off
#if defined(_WIN32)
    #include <aio/backend/iocp_port.hpp>
    #include <aio/backend/proactor.hpp>
    namespace aio::detail { using backend = proactor<iocp_port>; }
#elif defined(__linux__) && !defined(AIO_USE_KQUEUE) && !defined(AIO_USE_SELECT)
    #include <aio/backend/epoll_poller.hpp>
    #include <aio/backend/reactor.hpp>
    namespace aio::detail { using backend = reactor<epoll_poller>; }
#elif __has_include(<sys/event.h>) && !defined(AIO_USE_SELECT)
    #include <aio/backend/kqueue_poller.hpp>
    #include <aio/backend/reactor.hpp>
    namespace aio::detail { using backend = reactor<kqueue_poller>; }
#else
    #include <aio/backend/reactor.hpp>
    #include <aio/backend/select_poller.hpp>
    namespace aio::detail { using backend = reactor<select_poller>; }
#endif
// clang-format on

namespace aio::detail {

static_assert(io_backend<backend>);

// An io_context is laid out differently for each backend, so mixing object files would corrupt
// memory. Each one calls this function, which the runtime defines for its own backend only.
template <class Backend>
bool runtime_was_built_for() noexcept;

[[maybe_unused]] static const bool backend_matches = runtime_was_built_for<backend>();

} // namespace aio::detail
