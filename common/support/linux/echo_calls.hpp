// Counts the system calls of one echo: a read and the write that sends it back. Several chapters'
// demos print this table, each on its own runtime.
#pragma once

#include <aio/aio.hpp>
#include <support/linux/system_calls.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>

namespace support {

struct echo_workload {
    std::size_t message_size = 0;
    std::size_t buffer_size = 0; // The most that the server reads at a time.
    bool sends_ahead = false;    // The client sends everything first, without waiting for replies.
};

// The client has no thread. It moves at a fixed point in the server's cycle, so that the counts do
// not depend on who wins a race.
class echo_experiment {
public:
    static constexpr std::size_t echoes = 1000;

    explicit echo_experiment(echo_workload workload)
        : workload_(workload), data_(workload.buffer_size, '\0') {
        socket_.set_option(aio::ip::tcp::no_delay(true));
    }

    void print_row(std::string_view label) {
        echo_once_more();
        send_messages(workload_.sends_ahead ? 1 + echoes : 1);
        run_until_stopped(); // The first echo pays for setting up, so it is not counted.

        const call_counter calls;
        echoes_left_ = echoes;
        run_until_stopped();

        const auto each = [](std::size_t count) { return static_cast<double>(count) / echoes; };
        const std::size_t wasted =
            calls.wasted(call::wait) + calls.wasted(call::recv) + calls.wasted(call::send);
        println("{:<28}{:>11.1f}{:>11.1f}{:>6.1f}{:>6.1f}{:>7.1f}{:>8.1f}", label,
                each(calls[call::wait]), each(calls[call::epoll_ctl]), each(calls[call::recv]),
                each(calls[call::send]), each(calls.total()), each(wasted));
    }

private:
    void echo_once_more() {
        socket_.async_read_some(aio::buffer(data_), [this](aio::error_code error, std::size_t n) {
            check(error);
            aio::async_write(socket_, aio::buffer(data_, n),
                             [this](aio::error_code outcome, std::size_t written) {
                                 check(outcome);
                                 after_echo(written);
                             });
        });
    }

    void after_echo(std::size_t size) {
        echo_once_more(); // As on a real network, this starts before the client has seen the reply.
        client_.receive(size);
        if (!workload_.sends_ahead) {
            send_messages(1);
        }
        if (--echoes_left_ == 0) {
            context_.stop();
        }
    }

    void send_messages(std::size_t count) {
        client_.send(std::string(count * workload_.message_size, 'x'));
    }

    void run_until_stopped() {
        context_.restart();
        context_.run();
    }

    static void check(aio::error_code error) {
        if (error) {
            throw std::system_error(error, "echo");
        }
    }

    echo_workload workload_;
    std::string data_;
    std::size_t echoes_left_ = 1;
    aio::io_context context_;
    aio::ip::tcp::acceptor acceptor_{context_, loopback()};
    peer client_{acceptor_.local_endpoint()};
    aio::ip::tcp::socket socket_ = acceptor_.accept();
};

inline void print_echo_row(std::string_view label, echo_workload workload) {
    echo_experiment(workload).print_row(label);
}

inline void print_echo_calls() {
    println("The server's system calls for one echo (mean of {}). Wasted calls found nothing.\n",
            echo_experiment::echoes);
    println("{:<28}{:>11}{:>11}{:>6}{:>6}{:>7}{:>8}", "The client", "epoll_wait", "epoll_ctl",
            "recv", "send", "total", "wasted");
    print_echo_row("waits for each reply", {.message_size = 16, .buffer_size = 4096});
    print_echo_row("sends far ahead", {.message_size = 16, .buffer_size = 16, .sends_ahead = true});
}

} // namespace support
