#pragma once

#include <aio/executor.hpp>

namespace aio {
namespace detail {

any_io_executor new_strand(const any_io_executor& inner);

} // namespace detail

// An executor whose handlers run one at a time, in the order queued, on the threads of another.
// It has no thread, and none ever blocks waiting for it. Copies are the same strand.
template <class Executor = any_io_executor>
class strand : public any_io_executor {
public:
    explicit strand(const any_io_executor& inner) : any_io_executor(detail::new_strand(inner)) {}
};

inline strand<> make_strand(const any_io_executor& inner) {
    return strand<>(inner);
}

} // namespace aio
