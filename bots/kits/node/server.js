// Serves the strategy as the Player service. You should not need to change this file.
const path = require("node:path");
const grpc = require("@grpc/grpc-js");
const protoLoader = require("@grpc/proto-loader");
const { choose } = require("./strategy");

const definition = protoLoader.loadSync("arena/v1/player.proto", {
  includeDirs: [path.join(__dirname, "proto")],
  enums: String,
  longs: String,
  defaults: true,
});
const { PlayerService } = grpc.loadPackageDefinition(definition).arena.v1;

// One call carries the turns of many tables, and gets one choice for each.
function decide(call, respond) {
  const choices = [];
  try {
    for (const turn of call.request.turns) choices.push(choose(turn, call.request));
    respond(null, { choices });
  } catch (error) {
    console.error(error);
    respond(null, { failure: { position: choices.length, message: String(error) } });
  }
}

const server = new grpc.Server();
server.addService(PlayerService.service, { decide });
const address = process.env.ARENA_PLAYER_ADDRESS ?? "127.0.0.1:50061";
server.bindAsync(address, grpc.ServerCredentials.createInsecure(), (error) => {
  if (error) throw error;
});
