#include <aio/detail/recycler.hpp>

namespace aio::detail {

recycler::~recycler() {
    for (free_list& list : lists_) {
        while (list.first != nullptr) {
            mark_usable(list.first, sizeof(free_block));
            ::operator delete(std::exchange(list.first, list.first->next));
        }
    }
}

} // namespace aio::detail
