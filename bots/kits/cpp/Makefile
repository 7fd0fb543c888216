CXXFLAGS = -std=c++17 -O1 -Igenerated
LDLIBS = $(shell pkg-config --libs grpc++ protobuf)
MESSAGES = generated/arena/v1/game.pb.o generated/arena/v1/player.pb.o

bot: server.o generated/arena/v1/player.grpc.pb.o $(MESSAGES)
	$(CXX) -o $@ $^ $(LDLIBS)

test: strategy_test.o $(MESSAGES)
	$(CXX) -o strategy_test $^ $(LDLIBS)
	./strategy_test

server.o strategy_test.o: strategy.h generated/stamp

generated/%.o: generated/stamp
	$(CXX) $(CXXFLAGS) -c -o $@ $(@:.o=.cc)

generated/stamp: $(wildcard proto/arena/v1/*.proto)
	mkdir -p generated
	protoc -Iproto --cpp_out=generated --grpc_out=generated \
		--plugin=protoc-gen-grpc=$$(command -v grpc_cpp_plugin) $^
	touch $@

.PHONY: test
