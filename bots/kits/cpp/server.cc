// Serves the strategy as the Player service. You should not need to change this file.
#include <grpcpp/grpcpp.h>

#include <cstdlib>

#include "arena/v1/player.grpc.pb.h"
#include "strategy.h"

class Player final : public arena::v1::PlayerService::Service {
  // One call carries the turns of many tables, and gets one choice for each.
  grpc::Status Decide(grpc::ServerContext*, const arena::v1::DecideRequest* request,
                      arena::v1::DecideResponse* response) override {
    for (const auto& turn : request->turns()) response->add_choices(choose(turn));
    return grpc::Status::OK;
  }
};

int main() {
  const char* address = std::getenv("ARENA_PLAYER_ADDRESS");
  Player player;
  grpc::ServerBuilder builder;
  builder.AddListeningPort(address ? address : "127.0.0.1:50061", grpc::InsecureServerCredentials());
  builder.RegisterService(&player);
  auto server = builder.BuildAndStart();
  if (!server) return 1;
  server->Wait();
}
