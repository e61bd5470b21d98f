#include <aio/backend/selection.hpp>

namespace aio::detail {

template <class Backend>
bool runtime_was_built_for() {
    return true;
}

template bool runtime_was_built_for<backend>();

} // namespace aio::detail
