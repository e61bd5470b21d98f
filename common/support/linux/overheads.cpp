#include <support/linux/overheads.hpp>

#include <atomic>

#include <pthread.h>

namespace support {
namespace {

struct tally {
    std::atomic<std::size_t> count;

    void add() { count.fetch_add(1, std::memory_order_relaxed); }
    std::size_t get() const { return count.load(std::memory_order_relaxed); }
};

tally allocated;
tally freed;
thread_local tally locked;

} // namespace

overhead_counter::overhead_counter()
    : allocations_before_(allocated.get()),
      frees_before_(freed.get()),
      locks_before_(locked.get()) {}

std::size_t overhead_counter::allocations() const {
    return allocated.get() - allocations_before_;
}

std::ptrdiff_t overhead_counter::blocks_held() const {
    return static_cast<std::ptrdiff_t>(allocations() - (freed.get() - frees_before_));
}

std::size_t overhead_counter::locks() const {
    return locked.get() - locks_before_;
}

// The first three are the linker's names for operator new and the two forms of operator delete.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

void* __real__Znwm(std::size_t size);
void* __wrap__Znwm(std::size_t size) {
    allocated.add();
    return __real__Znwm(size);
}

void __real__ZdlPv(void* memory);
void __wrap__ZdlPv(void* memory) {
    freed.add();
    __real__ZdlPv(memory);
}

void __real__ZdlPvm(void* memory, std::size_t size);
void __wrap__ZdlPvm(void* memory, std::size_t size) {
    freed.add();
    __real__ZdlPvm(memory, size);
}

decltype(::pthread_mutex_lock) __real_pthread_mutex_lock;
int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
    locked.add();
    return __real_pthread_mutex_lock(mutex);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

} // namespace support
