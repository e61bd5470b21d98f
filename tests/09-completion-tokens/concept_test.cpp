#include <support/background_loop.hpp>
#include <support/my_async_read_some.hpp>

TEST_CASE("use_future turns the result into a future") {
    aio::io_context context;
    connection link(context);
    const background_loop loop(context);
    std::array<char, 16> data{};

    std::future<std::size_t> count =
        link.socket.async_read_some(aio::buffer(data), aio::use_future);
    link.remote.send("hello");
    CHECK(count.get() == 5);
}

TEST_CASE("use_future turns an error into an exception and as_tuple does not") {
    aio::io_context context;
    connection link(context);
    const background_loop loop(context);
    std::array<char, 16> data{};
    link.remote.close();

    auto throwing = link.socket.async_read_some(aio::buffer(data), aio::use_future);
    CHECK(error_from([&] { return throwing.get(); }) == aio::error::eof);

    auto plain = link.socket.async_read_some(aio::buffer(data), aio::as_tuple(aio::use_future));
    const auto [error, count] = plain.get();
    CHECK(error == aio::error::eof);
}

TEST_CASE("deferred starts nothing until it is given another token") {
    aio::io_context context;
    aio::steady_timer timer(context, 0s);
    auto operation = timer.async_wait(aio::deferred);
    CHECK(run_all(context) == 0);

    outcome wait;
    std::move(operation)(wait.handler());
    context.run();
    CHECK(wait.succeeded());
}

TEST_CASE("an operation of your own takes every token") {
    aio::io_context context;
    connection link(context);
    link.remote.send("abc");
    std::array<char, 1> byte{};
    outcome by_callback;

    my_async_read_some(link.socket, aio::buffer(byte), by_callback.handler());
    auto by_future = my_async_read_some(link.socket, aio::buffer(byte), aio::use_future);
    auto later = my_async_read_some(link.socket, aio::buffer(byte), aio::deferred);
    auto by_deferred = std::move(later)(aio::use_future);

    context.run();
    CHECK(by_callback.bytes == 1);
    CHECK(by_future.get() == 1);
    CHECK(by_deferred.get() == 1);
}

// A token that counts completions and returns a receipt.
struct count_in {
    int* completions;
};

template <class... Results>
struct aio::async_result<count_in, void(Results...)> {
    static std::string initiate(auto initiation, count_in token, auto... args) {
        initiation([token](Results...) { ++*token.completions; }, std::move(args)...);
        return "started";
    }
};

TEST_CASE("a token of your own works with every operation") {
    aio::io_context context;
    connection link(context);
    aio::steady_timer timer(context, 0s);
    int completions = 0;

    CHECK(timer.async_wait(count_in{&completions}) == "started");
    aio::post(context, count_in{&completions});
    aio::async_write(link.socket, aio::buffer("hi", 2), count_in{&completions});
    context.run();
    CHECK(completions == 3);
}

TEST_CASE("starting a timer from another thread wakes the sleeping loop") {
    aio::io_context context;
    const background_loop loop(context);
    background_loop::let_it_sleep();

    aio::steady_timer timer(context, 1ms);
    CHECK(timer.async_wait(aio::use_future).wait_for(10s) == std::future_status::ready);
}
