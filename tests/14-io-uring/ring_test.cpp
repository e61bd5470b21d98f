// io_uring's own failures.
// Runs on: io_uring

#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

#include <deque>

using support::call;

TEST_CASE("a kernel that refuses submissions for a while loses none") {
    aio::io_context context;
    std::deque<connection> links;
    outcome writes;
    while (links.size() < 300) {
        aio::async_write(links.emplace_back(context).socket, aio::buffer("x", 1), writes.handler());
    }
    support::fail_next(call::submit, EAGAIN, 3);
    support::fail_next(call::wait, EBUSY, 3);
    CHECK(context.run() == 300);
    for (connection& link : links) {
        CHECK(link.remote.receive(1) == "x");
    }
}

TEST_CASE("each failure to set up a ring names its cure") {
    const auto message_for = [](int error_number) -> std::string {
        support::fail_next(call::ring_setup, error_number, 2);
        try {
            const aio::io_context context;
        } catch (const aio::system_error& failure) {
            return failure.what();
        }
        return "no failure";
    };
    CHECK(message_for(ENOMEM).contains("ulimit -l"));
    CHECK(message_for(ENOSYS).contains("Linux 5.10"));
    CHECK(message_for(EINVAL).contains("Linux 5.10"));
}
