// async_request again: connect, send, read to the end. No pool this time, and any token will do.

#include <aio/aio.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <array>
#include <cstddef>
#include <future>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

using aio::ip::tcp;

// What a blocking function would keep on its stack. Each step's handler holds a shared_ptr to it.
template <class Handler>
class request_steps : public std::enable_shared_from_this<request_steps<Handler>> {
public:
    request_steps(const aio::any_io_executor& executor, std::string request, Handler handler)
        : socket_(executor), request_(std::move(request)), handler_(std::move(handler)) {}

    void connect(const tcp::endpoint& server) {
        socket_.async_connect(server, [self = this->shared_from_this()](aio::error_code error) {
            error ? self->finish(error) : self->write();
        });
    }

private:
    void write() {
        auto next = [self = this->shared_from_this()](aio::error_code error, std::size_t) {
            if (!error) {
                self->socket_.shutdown(tcp::socket::shutdown_send, error);
            }
            error ? self->finish(error) : self->read();
        };
        aio::async_write(socket_, aio::buffer(request_), std::move(next));
    }

    void read() {
        auto next = [self = this->shared_from_this()](aio::error_code error, std::size_t count) {
            self->reply_.append(self->chunk_.data(), count);
            if (self->reply_.size() > aio::default_reply_limit) {
                error = aio::error::message_size;
            }
            if (error == aio::error::eof) {
                self->finish({}); // The end of the stream is how the reply ends.
            } else {
                error ? self->finish(error) : self->read();
            }
        };
        socket_.async_read_some(aio::buffer(chunk_), std::move(next));
    }

    void finish(aio::error_code error) {
        socket_.close();
        std::move(handler_)(error, std::move(reply_));
    }

    tcp::socket socket_;
    std::string request_;
    std::string reply_;
    std::array<char, 4096> chunk_{};
    Handler handler_;
};

// Completes with (error_code, std::string).
template <class Token = aio::deferred_t>
auto async_request(const aio::any_io_executor& executor, const tcp::endpoint& server,
                   std::string request, Token token = {}) {
    auto initiation = [executor, server]<class Handler>(Handler handler, std::string text) {
        std::make_shared<request_steps<Handler>>(executor, std::move(text), std::move(handler))
            ->connect(server);
    };
    return aio::async_initiate<void(aio::error_code, std::string)>(initiation, std::move(token),
                                                                   std::move(request));
}

// Answers nobody until `count` clients are waiting, so their requests must all be under way at
// once.
void answer_together(support::listener& listener, std::size_t count) {
    std::vector<support::peer> clients;
    while (clients.size() < count) {
        clients.push_back(listener.accept());
    }
    for (support::peer& client : clients) {
        client.send("you said " + client.receive_to_end());
    }
}

int main() try {
    constexpr std::size_t many = 100;
    support::listener listener;
    const tcp::endpoint server = listener.endpoint();
    const std::jthread serving([&] {
        answer_together(listener, many);
        answer_together(listener, 1);
    });

    aio::io_context context;
    std::size_t replies = 0;
    for (std::size_t i = 0; i < many; ++i) {
        async_request(context, server, "hello",
                      [&](aio::error_code error, const std::string& reply) {
                          replies += !error && reply == "you said hello" ? 1 : 0;
                      });
    }
    context.run();
    support::println("callback    {} of {} requests at once answered, on one thread", replies,
                     many);

    std::future<std::string> reply = async_request(context, server, "goodbye", aio::use_future);
    context.restart();
    context.run(); // To the end, so that get() has nothing to wait for.
    support::println("use_future  {}", reply.get());
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
