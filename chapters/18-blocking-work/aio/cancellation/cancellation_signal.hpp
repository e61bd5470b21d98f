#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

namespace aio {

// How much damage the caller will accept. The operations here treat all but `none` alike: they stop
// as soon as they can, and report whatever they have already done.
enum class cancellation_type : unsigned char {
    none = 0,
    terminal = 1,
    partial = 2,
    total = 4,
    all = 7
};

constexpr cancellation_type operator&(cancellation_type left, cancellation_type right) {
    return static_cast<cancellation_type>(std::to_underlying(left) & std::to_underlying(right));
}

constexpr cancellation_type operator|(cancellation_type left, cancellation_type right) {
    return static_cast<cancellation_type>(std::to_underlying(left) | std::to_underlying(right));
}

class cancellation_signal;

namespace detail {

class cancellation_hook;
class cancellation_state;

} // namespace detail

// The receiving end of a signal: cheap to copy, and connected to nothing by default.
class cancellation_slot {
public:
    cancellation_slot() = default;

    bool is_connected() const { return signal_ != nullptr; }
    bool operator==(const cancellation_slot&) const = default;

    // For an operation of your own, once it has started. emit() calls `function`, on its own
    // thread, until clear(). So does this call, if a request is already standing. The function must
    // post the operation's handler, never call it.
    template <class Function>
    void assign(Function function) const {
        replace([shared = std::make_shared<Function>(std::move(function))](cancellation_type type) {
            (*shared)(type);
        });
    }

    void clear() const {
        if (is_connected()) {
            replace(nullptr);
        }
    }

private:
    friend cancellation_signal;
    friend detail::cancellation_hook;

    explicit cancellation_slot(cancellation_signal& signal) : signal_(&signal) {}
    void replace(std::function<void(cancellation_type)> function) const;

    cancellation_signal* signal_ = nullptr;
};

// Asks the operations that are bound to its slot to end early. Any thread may emit. The signal may
// be destroyed before they end, though not while another thread is running their loop.
class cancellation_signal {
public:
    cancellation_signal() = default;
    cancellation_signal(const cancellation_signal&) = delete;
    cancellation_signal& operator=(const cancellation_signal&) = delete;
    ~cancellation_signal();

    cancellation_slot slot() { return cancellation_slot(*this); }

    // Only a request: an operation that has already finished keeps its result, and one that starts
    // later is not affected.
    void emit(cancellation_type type);

private:
    friend cancellation_slot;
    friend detail::cancellation_hook;
    friend detail::cancellation_state;

    void call_assigned(cancellation_type type);

    // Held during emit(), so that an operation cannot be freed while it is being cancelled.
    std::recursive_mutex mutex_;
    detail::cancellation_hook* hooks_ = nullptr;
    std::function<void(cancellation_type)> assigned_;
    std::atomic<cancellation_type> remembered_ = cancellation_type::none; // See cancellation_state.
};

namespace detail {

// Links something that can be cancelled into a signal's list, with no allocation.
class cancellation_hook {
public:
    using callback = void (*)(void* target, cancellation_type type);

    cancellation_hook() = default;
    cancellation_hook(const cancellation_hook&) = delete;
    cancellation_hook& operator=(const cancellation_hook&) = delete;
    ~cancellation_hook() { detach(); }

    void attach(cancellation_slot slot, callback on_emit, void* target);

    void detach() {
        if (signal_ != nullptr) {
            unlink();
        }
    }

private:
    friend cancellation_signal;

    void unlink();

    cancellation_signal* signal_ = nullptr;
    cancellation_hook* next_ = nullptr;
    cancellation_hook** pointer_to_this_ = nullptr;
    callback on_emit_ = nullptr;
    void* target_ = nullptr;
};

} // namespace detail
} // namespace aio
