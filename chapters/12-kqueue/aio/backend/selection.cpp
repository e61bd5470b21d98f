#include <aio/backend/selection.hpp>

namespace aio::detail {

template <class Backend>
bool runtime_was_built_for() noexcept {
    return true;
}

template bool runtime_was_built_for<backend>() noexcept;

} // namespace aio::detail
