#include <support/background_loop.hpp>
#include <support/coroutines.hpp>
#include <support/scratch_file.hpp>

using aio::random_access_file;

TEST_CASE("a read is short at the end of a file and end of file beyond it") {
    const scratch_file scratch("abc");
    aio::io_context context;
    random_access_file file(context, scratch.path(), random_access_file::read_only);
    std::array<std::array<char, 8>, 4> data{};
    std::array<outcome, 5> reads;
    file.async_read_some_at(1, aio::buffer(data[0]), reads[0].handler());
    file.async_read_some_at(3, aio::buffer(data[1]), reads[1].handler());
    file.async_read_some_at(std::uint64_t{1} << 32, aio::buffer(data[2]), reads[2].handler());
    file.async_read_some_at(UINT64_MAX, aio::buffer(data[3]), reads[3].handler());
    file.async_read_some_at(99, aio::mutable_buffer(), reads[4].handler());
    CHECK(context.run() == 5);
    CHECK(reads[0].bytes == 2);
    CHECK(reads[1].failed_with(aio::error::eof));
    CHECK(reads[2].failed_with(aio::error::eof));
    CHECK(reads[3].failed_with(aio::error::invalid_argument));
    CHECK(reads[4].succeeded());
}

TEST_CASE("opening a file does what its flags say and names the path when it fails") {
    const scratch_file scratch("keep me");
    aio::io_context context;
    const auto open = [&](const std::string& path, random_access_file::flags mode) {
        return error_from([&] { const random_access_file file(context, path, mode); });
    };
    using enum aio::file_base::flags;
    CHECK(open(scratch.path() + "-missing", read_only) == std::errc::no_such_file_or_directory);
    CHECK(open(scratch.path(), write_only | create | exclusive) == std::errc::file_exists);
    CHECK(open(scratch.path(), read_only | truncate) == aio::error::invalid_argument);
    CHECK(open(scratch.path() + '\0' + "x", write_only | truncate) == aio::error::invalid_argument);
    CHECK_FALSE(open(scratch.path(), write_only | create));
    CHECK(random_access_file(context, scratch.path(), read_only).size() == 7);
    CHECK_FALSE(open(scratch.path(), write_only | truncate));
    CHECK(scratch.content().empty());
}

TEST_CASE("a file that is closed or read-only fails the operation and the context goes on") {
    const scratch_file scratch("abc");
    aio::io_context context;
    random_access_file readable(context, scratch.path(), random_access_file::read_only);
    random_access_file closed(context);
    std::array<outcome, 2> writes;
    readable.async_write_some_at(0, aio::buffer("x", 1), writes[0].handler());
    closed.async_write_some_at(0, aio::buffer("x", 1), writes[1].handler());
    run_all(context);
    CHECK(writes[0].error);
    CHECK(writes[1].failed_with(aio::error::bad_descriptor));
    CHECK(scratch.content() == "abc");
    CHECK_NOTHROW(run_coroutine(context, sleep_for(1ms)));
}

TEST_CASE("many writes in flight each land in their place though the file is moved") {
    const scratch_file scratch;
    const std::string bytes = pattern(std::size_t{200} * 1000);
    aio::io_context context;
    random_access_file file(context, scratch.path(), random_access_file::write_only);
    for (std::size_t at = bytes.size(); at > 0;) {
        at -= 1000;
        file.async_write_some_at(at, aio::buffer(&bytes[at], 1000), aio::detached);
    }
    random_access_file moved(context);
    moved = std::move(file);
    CHECK(context.run() == 200);
    CHECK((scratch.content() == bytes));
}

TEST_CASE("a cancelled file write is either reported or not made") {
    const scratch_file scratch(std::string(200, '.'));
    aio::io_context context;
    random_access_file file(context, scratch.path(), random_access_file::write_only);
    aio::cancellation_signal signal;
    std::string expected(200, '?');
    for (std::size_t at = 0; at < expected.size(); ++at) {
        const auto note = [&expected, at](error_code, std::size_t count) {
            expected[at] = count == 1 ? 'x' : '.';
        };
        file.async_write_some_at(at, aio::buffer("x", 1),
                                 aio::bind_cancellation_slot(signal.slot(), note));
    }
    signal.emit(aio::cancellation_type::terminal);
    context.run();
    CHECK(scratch.content() == expected);
}

TEST_CASE("destroying the context waits for calls in progress and runs no handler") {
    const scratch_file scratch(pattern(100'000));
    const auto alive = std::make_shared<int>();
    {
        aio::io_context context;
        const auto file = std::make_shared<random_access_file>(context, scratch.path(),
                                                               random_access_file::read_only);
        const auto resolver = std::make_shared<tcp::resolver>(context);
        for (int i = 0; i < 30; ++i) {
            const auto data = std::make_shared<std::string>(100'000, '?');
            const auto never = [file, resolver, data, alive](auto&&...) {
                FAIL_CHECK("this handler must not run");
            };
            file->async_read_some_at(0, aio::buffer(*data), never);
            resolver->async_resolve("127.0.0.1", "80", never);
        }
    }
    CHECK(alive.use_count() == 1);
}

TEST_CASE("files and look-ups take futures and timeouts and strands") {
    const scratch_file scratch("abc");
    aio::io_context context;
    const background_loop loop(context);
    const auto strand = aio::make_strand(context);
    random_access_file file(strand, scratch.path(), random_access_file::read_only);
    tcp::resolver resolver(strand);
    std::array<char, 3> data{};
    CHECK(file.async_read_some_at(0, aio::buffer(data), aio::cancel_after(1h, aio::use_future))
              .get() == 3);

    auto lazy = resolver.async_resolve(std::string("127.0.0.1"), std::string("80"));
    std::promise<bool> on_strand;
    auto answer = on_strand.get_future();
    std::move(lazy)([&, on_strand = std::move(on_strand)](error_code error, const auto&) mutable {
        on_strand.set_value(!error && strand.running_in_this_thread());
    });
    CHECK(answer.get());
}

TEST_CASE("numeric hosts resolve to themselves and a bad service is an error") {
    aio::io_context context;
    tcp::resolver resolver(context);
    CHECK(resolver.resolve("127.0.0.1", "80").at(0).endpoint() == loopback(80));
    CHECK(resolver.resolve("::1", "80").at(0).endpoint().address().is_v6());
    for (const std::string& service :
         {std::string("65616"), std::string("80\0x", 4), std::string("no-such-service")}) {
        auto found = resolver.async_resolve("127.0.0.1", service, aio::use_future);
        run_all(context);
        CHECK(error_from([&] { return found.get(); }));
    }
}

TEST_CASE("a resolver may be destroyed with look-ups pending") {
    aio::io_context context;
    int accounted_for = 0;
    {
        tcp::resolver resolver(context);
        for (int i = 0; i < 100; ++i) {
            resolver.async_resolve("127.0.0.1", "80", [&](error_code error, const auto& found) {
                accounted_for += error ? error == aio::error::operation_aborted : found.size() == 1;
            });
        }
    }
    context.run();
    CHECK(accounted_for == 100);
}

TEST_CASE("async_connect passes over refusals and reports the last error or an empty list") {
    aio::io_context context;
    const refusing_port nobody;
    const support::listener server;
    tcp::socket socket(context);
    const auto connect = [&](const std::vector<tcp::endpoint>& endpoints) {
        auto result = aio::async_connect(socket, endpoints, aio::as_tuple(aio::use_future));
        CHECK(result.wait_for(0s) == std::future_status::timeout);
        run_all(context);
        return result.get();
    };
    CHECK(std::get<1>(connect({nobody.endpoint(), server.endpoint()})) == server.endpoint());
    CHECK(std::get<0>(connect({nobody.endpoint(), nobody.endpoint()})) ==
          aio::error::connection_refused);
    CHECK(std::get<0>(connect({})) == aio::error::not_found);
}

TEST_CASE("async_connect tries no further endpoint after a close or a request to cancel") {
    aio::io_context context;
    const refusing_port nobody;
    const support::listener server;
    const std::array endpoints{nobody.endpoint(), server.endpoint()};
    for (const bool by_closing : {true, false}) {
        tcp::socket socket(context);
        aio::cancellation_signal signal;
        auto result = aio::async_connect(
            socket, endpoints, aio::bind_cancellation_slot(signal.slot(), aio::use_future));
        by_closing ? socket.close() : signal.emit(aio::cancellation_type::terminal);
        run_all(context);
        CHECK(error_from([&] { return result.get(); }) == aio::error::operation_aborted);
    }
}
