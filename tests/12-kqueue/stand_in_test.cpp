// Runs on: kqueue
// Last chapter: 12

// The stand-in for kqueue() and kevent() on its own, with no runtime above it.

#include <support/linux/resources.hpp>
#include <support/linux/system_calls.hpp>
#include <support/peer.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

#include <sys/event.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace stand_in_test {

using event = struct kevent;
using aio::detail::unique_handle;

constexpr timespec no_wait{};
constexpr timespec patience{10, 0};

event change(int ident, int filter, int flags, unsigned fflags = 0, void* udata = nullptr) {
    event result;
    EV_SET(&result, ident, filter, flags, fflags, 0, udata);
    return result;
}

int error_of(int result) {
    return result < 0 ? errno : 0;
}

// A queue and a connection to watch.
struct rig {
    int submit(const event& one) const {
        return error_of(::kevent(kq, &one, 1, nullptr, 0, nullptr));
    }

    void watch(int filter, int flags = 0, void* udata = nullptr) const {
        REQUIRE(submit(change(fd, filter, EV_ADD | flags, 0, udata)) == 0);
    }

    std::vector<event> fetch(timespec timeout = no_wait, int room = 8) const {
        std::vector<event> events(room);
        const int count = ::kevent(kq, nullptr, 0, events.data(), room, &timeout);
        REQUIRE(count >= 0);
        events.resize(count);
        return events;
    }

    event next() const {
        const std::vector<event> events = fetch(patience, 1);
        REQUIRE(events.size() == 1);
        return events[0];
    }

    unique_handle owner{::kqueue()};
    int kq = owner.get();
    support::listener listener;
    support::peer remote{listener.endpoint()};
    support::peer local = listener.accept();
    int fd = local.handle();
};

TEST_CASE_FIXTURE(rig, "a kevent without EV_CLEAR is reported for as long as it holds") {
    watch(EVFILT_READ);
    CHECK(fetch().empty());
    remote.send("abc");
    CHECK(next().data == 3);
    CHECK(fetch().size() == 1);
    local.receive(3);
    CHECK(fetch().empty());
}

TEST_CASE_FIXTURE(rig, "a kevent with EV_CLEAR is reported once for each arrival") {
    watch(EVFILT_READ, EV_CLEAR);
    remote.send("a");
    CHECK(next().data == 1);
    CHECK(fetch().empty());
    remote.send("b");
    CHECK(next().data == 2);
}

TEST_CASE_FIXTURE(rig, "adding a kevent again modifies it and reports what already holds") {
    watch(EVFILT_WRITE, EV_CLEAR, &local);
    CHECK(next().udata == &local);
    watch(EVFILT_WRITE, EV_CLEAR, &remote);
    CHECK(next().udata == &remote);
    CHECK(fetch().empty());
}

TEST_CASE_FIXTURE(rig, "the read and write filters of one socket are separate kevents") {
    watch(EVFILT_READ);
    remote.send("a");
    next();
    watch(EVFILT_WRITE, EV_CLEAR);
    CHECK(fetch().size() == 2);
    CHECK(fetch().size() == 1);
    CHECK(submit(change(fd, EVFILT_READ, EV_DELETE)) == 0);
    CHECK(fetch().empty());
    CHECK(submit(change(fd, EVFILT_WRITE, EV_DELETE)) == 0);
}

TEST_CASE_FIXTURE(rig, "a short event list starves no filter") {
    watch(EVFILT_READ);
    remote.send("a");
    next();
    watch(EVFILT_WRITE);
    const std::array filters{next().filter, next().filter, next().filter};
    CHECK((filters[0] != filters[1] || filters[1] != filters[2]));
}

TEST_CASE_FIXTURE(rig, "EV_EOF can come with unread data") {
    watch(EVFILT_READ, EV_CLEAR);
    remote.send("abc");
    CHECK((next().flags & EV_EOF) == 0);
    remote.finish_sending();
    const event end = next();
    CHECK((end.flags & EV_EOF) != 0);
    CHECK(end.data == 3);
}

TEST_CASE_FIXTURE(rig, "the write filter has EV_EOF after one's own shutdown") {
    watch(EVFILT_WRITE, EV_CLEAR);
    CHECK((next().flags & EV_EOF) == 0);
    local.finish_sending();
    CHECK((next().flags & EV_EOF) != 0);
}

TEST_CASE_FIXTURE(rig, "a reset gives EV_EOF and leaves the error on the socket") {
    watch(EVFILT_READ);
    remote.reset();
    CHECK((next().flags & EV_EOF) != 0);
    watch(EVFILT_WRITE);
    CHECK(fetch().size() == 2);
    char byte = 0;
    CHECK(error_of(static_cast<int>(::recv(fd, &byte, 1, 0))) == ECONNRESET);
}

TEST_CASE_FIXTURE(rig, "a socket that has yet to connect has no kevents") {
    const unique_handle fresh(::socket(AF_INET, SOCK_STREAM, 0));
    CHECK(submit(change(fresh.get(), EVFILT_READ, EV_ADD)) == 0);
    CHECK(submit(change(fresh.get(), EVFILT_WRITE, EV_ADD)) == 0);
    CHECK(fetch().empty());
}

TEST_CASE_FIXTURE(rig, "the triggers of a user event merge and EV_CLEAR resets it") {
    const event trigger = change(7, EVFILT_USER, 0, NOTE_TRIGGER);
    CHECK(submit(trigger) == ENOENT);
    CHECK(submit(change(7, EVFILT_USER, EV_ADD | EV_CLEAR)) == 0);
    CHECK(fetch().empty());
    CHECK(submit(trigger) == 0);
    CHECK(submit(trigger) == 0);
    CHECK(next().ident == 7);
    CHECK(fetch().empty());
}

TEST_CASE_FIXTURE(rig, "a user event without EV_CLEAR stays triggered until it is deleted") {
    CHECK(submit(change(7, EVFILT_USER, EV_ADD)) == 0);
    CHECK(submit(change(7, EVFILT_USER, 0, NOTE_TRIGGER)) == 0);
    CHECK(fetch().size() == 1);
    CHECK(fetch().size() == 1);
    CHECK(submit(change(7, EVFILT_USER, EV_DELETE)) == 0);
    CHECK(fetch().empty());
}

TEST_CASE_FIXTURE(rig, "a failed change comes back as EV_ERROR and later changes still apply") {
    std::array list{change(fd, EVFILT_READ, EV_DELETE), change(fd, EVFILT_WRITE, EV_ADD)};
    REQUIRE(::kevent(kq, list.data(), 2, list.data(), 2, nullptr) == 1);
    CHECK(list[0].flags == EV_ERROR);
    CHECK(list[0].data == ENOENT);
    CHECK(next().filter == EVFILT_WRITE);
}

TEST_CASE_FIXTURE(rig, "EV_RECEIPT answers every change and drains no events") {
    std::array list{change(fd, EVFILT_WRITE, EV_ADD | EV_CLEAR | EV_RECEIPT),
                    change(-1, EVFILT_READ, EV_ADD | EV_RECEIPT), event{}};
    REQUIRE(::kevent(kq, list.data(), 2, list.data(), 3, nullptr) == 2);
    CHECK(list[0].flags == EV_ERROR);
    CHECK(list[0].data == 0);
    CHECK(list[1].data == EBADF);
    CHECK(fetch().size() == 1);
}

TEST_CASE_FIXTURE(rig, "changes are skipped after a receipt that has no room") {
    const std::array list{change(fd, EVFILT_READ, EV_ADD | EV_RECEIPT),
                          change(fd, EVFILT_WRITE, EV_ADD | EV_RECEIPT)};
    CHECK(::kevent(kq, list.data(), 2, nullptr, 0, nullptr) == 0);
    CHECK(submit(change(fd, EVFILT_READ, EV_DELETE)) == 0);
    CHECK(submit(change(fd, EVFILT_WRITE, EV_DELETE)) == ENOENT);
}

TEST_CASE_FIXTURE(rig, "kevent rejects bad arguments and what it does not implement") {
    CHECK(error_of(::kevent(fd, nullptr, 0, nullptr, 0, nullptr)) == EBADF);
    CHECK(error_of(::kevent(kq, nullptr, -1, nullptr, 0, nullptr)) == EINVAL);
    CHECK(submit(change(fd, -99, EV_ADD)) == EINVAL);
    CHECK(submit(change(fd, EVFILT_READ, EV_ADD | 0x0010)) == EINVAL); // EV_ONESHOT
    CHECK(submit(change(fd, EVFILT_READ, EV_ADD, NOTE_TRIGGER)) == EINVAL);
    CHECK(submit(change(kq, EVFILT_READ, EV_ADD)) == EINVAL);
    CHECK(submit(change(7, EVFILT_USER, EV_ADD | EV_CLEAR, NOTE_TRIGGER)) == EINVAL);

    watch(EVFILT_WRITE);
    for (const timespec bad : {timespec{-1, 0}, {0, -1}, {0, 1'000'000'000}, {1L << 31, 0}}) {
        event result{};
        CHECK(error_of(::kevent(kq, nullptr, 0, &result, 1, &bad)) == EINVAL);
    }
    CHECK(fetch({INT32_MAX, 999'999'999}).size() == 1);
}

TEST_CASE_FIXTURE(rig, "kevent waits out its timeout unless it has no room for events") {
    CHECK(::kevent(kq, nullptr, 0, nullptr, 0, nullptr) == 0);
    for (const long nanoseconds : {1L, 300'000L, 1'500'000L}) {
        const auto start = std::chrono::steady_clock::now();
        CHECK(fetch({0, nanoseconds}).empty());
        CHECK(std::chrono::steady_clock::now() - start >= std::chrono::nanoseconds(nanoseconds));
    }
}

TEST_CASE_FIXTURE(rig, "closing a descriptor removes its kevents even if a duplicate lives on") {
    watch(EVFILT_WRITE);
    const unique_handle duplicate(::dup(fd));
    local.close();
    CHECK(fetch().empty());
    CHECK(submit(change(fd, EVFILT_WRITE, EV_ADD)) == EBADF);

    const unique_handle same_number(::dup2(duplicate.get(), fd));
    CHECK(submit(change(fd, EVFILT_WRITE, EV_DELETE)) == ENOENT);
}

TEST_CASE_FIXTURE(rig, "a forked child has no kqueue and cannot disturb its parent's") {
    watch(EVFILT_WRITE);
    std::fflush(stdout); // Or the child may print the report so far a second time.
    const pid_t child = ::fork();
    if (child == 0) {
        local.close();
        ::_exit(submit(change(7, EVFILT_USER, EV_ADD)));
    }
    int status = 0;
    REQUIRE(::waitpid(child, &status, 0) == child);
    CHECK(WEXITSTATUS(status) == EBADF);
    CHECK(fetch().size() == 1);
}

TEST_CASE_FIXTURE(rig, "closing a kqueue ends a wait on it and frees its descriptors") {
    const std::size_t before = support::open_descriptors();
    const int doomed = ::kqueue();
    std::jthread sleeper([doomed] {
        event result{};
        CHECK(error_of(::kevent(doomed, nullptr, 0, &result, 1, &patience)) == EBADF);
    });
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(::close(doomed) == 0);
    sleeper.join();
    CHECK(support::open_descriptors() == before);
}

TEST_CASE_FIXTURE(rig, "other threads can add and close and trigger while one sleeps in kevent") {
    CHECK(submit(change(7, EVFILT_USER, EV_ADD | EV_CLEAR)) == 0);
    const std::jthread sleeper([this] {
        while (next().filter != EVFILT_USER) {
        }
    });
    const auto churn = [this] {
        for (int round = 0; round < 200; ++round) {
            const unique_handle copy(::dup(fd));
            CHECK(submit(change(copy.get(), EVFILT_WRITE, EV_ADD | EV_CLEAR)) == 0);
        }
    };
    std::jthread other(churn);
    churn();
    other.join();
    CHECK(submit(change(7, EVFILT_USER, 0, NOTE_TRIGGER)) == 0);
}

TEST_CASE_FIXTURE(rig, "the stand-in's own system calls are not counted") {
    const support::call_counter calls;
    watch(EVFILT_WRITE, EV_CLEAR);
    CHECK(submit(change(7, EVFILT_USER, EV_ADD | EV_CLEAR)) == 0);
    CHECK(submit(change(7, EVFILT_USER, 0, NOTE_TRIGGER)) == 0);
    CHECK(fetch().size() == 2);
    CHECK(fetch({0, 1000}).empty());
    for (const auto kind : {support::call::send, support::call::poll, support::call::drain}) {
        CHECK(calls[kind] == 0);
    }
}

} // namespace stand_in_test
