#include <support/linux/resources.hpp>
#include <support/loop.hpp>
#include <support/scratch_file.hpp>

TEST_CASE("no thread starts until some work needs one and then only a few") {
    const scratch_file scratch("x");
    const auto threads = support::thread_ids();
    const std::size_t descriptors = support::open_descriptors();
    {
        aio::io_context context;
        const aio::random_access_file file(context, scratch.path(),
                                           aio::random_access_file::read_only);
        tcp::resolver resolver(context);
        aio::post(context, [] {});
        run_all(context);
        CHECK(support::threads_started_since(threads) == 0);

        for (int i = 0; i < 100; ++i) {
            resolver.async_resolve("127.0.0.1", "80", aio::detached);
        }
        context.run();
        CHECK(support::threads_started_since(threads) == 4);
    }
    CHECK(support::open_descriptors() <=
          descriptors + 1); // The C library may keep one for look-ups.
}
