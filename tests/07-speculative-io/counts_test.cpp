// Last chapter: 07

#include <support/echo_pair.hpp>
#include <support/linux/system_calls.hpp>

TEST_CASE("each round trip still wastes one try and changes the interest list twice") {
    aio::io_context context;
    echo_pair echo(context);
    const support::call_counter calls;
    for (int i = 0; i < 10; ++i) {
        echo.round_trip();
    }
    CHECK(calls.wasted(support::call::recv) == 10);
    CHECK(calls[support::call::epoll_ctl] == 20);
}
