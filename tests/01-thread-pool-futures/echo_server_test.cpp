// Each chapter's echo server, as a client meets it: a separate process behind a port.

#include <support/server_process.hpp>
#include <support/test.hpp>

using support::echo_server_path;
using support::server_process;

namespace {

bool echoes(peer& client, const std::string& message) {
    client.send(message);
    return client.receive(message.size()) == message;
}

} // namespace

TEST_CASE("the echo server serves many clients at once") {
    const server_process server(echo_server_path());
    std::vector<peer> clients;
    while (clients.size() < 50) {
        clients.emplace_back(server.endpoint());
    }
    for (unsigned round = 0; round < 100; ++round) {
        CHECK(echoes(clients[clients.size() - 1 - round % 50], pattern(1 + round * 97, round)));
    }
}

TEST_CASE("the echo server returns megabytes in order and then honours a half-close") {
    const server_process server(echo_server_path());
    const std::string bytes = pattern(more_than_fits);
    peer client(server.endpoint());
    const std::jthread sender([&] {
        client.send(bytes);
        client.finish_sending();
    });
    CHECK((client.receive_to_end() == bytes));
}

TEST_CASE("the echo server outlives clients that reset") {
    const server_process server(echo_server_path());
    for (int i = 0; i < 10; ++i) {
        peer(server.endpoint()).reset();
        peer rude(server.endpoint());
        rude.send(pattern(20000));
        rude.reset();
    }
    peer polite(server.endpoint());
    CHECK(echoes(polite, "still there?"));
}

TEST_CASE("a client that never reads does not hold up the echo server's others") {
    const server_process server(echo_server_path());
    peer deaf(server.endpoint());
    peer other(server.endpoint());
    for (int i = 0; i < 5; ++i) {
        deaf.send_until_full();
        CHECK(echoes(other, "my turn"));
    }
    deaf.close();
    CHECK(echoes(other, "and again"));
}

TEST_CASE("the echo server names the cause when it cannot start") {
    const support::listener squatter;
    server_process busy(echo_server_path(), {"--port", std::to_string(squatter.endpoint().port())});
    CHECK(busy.first_line().contains("the port is busy"));
    CHECK(busy.exit_status() == 1);

    server_process confused(echo_server_path(), {"--PORT=70000"});
    CHECK(confused.first_line().contains("--port takes a number from 0 to 65535"));
    CHECK(confused.exit_status() == 1);
}
