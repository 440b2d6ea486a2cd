// CCM's two uses of AES, side by side on two cores or in turn on one.
//
// While `ready`, `start` enciphers `mac_block`, and the counter block too if `wants_stream`.
// When `ready` is back, `mac` and `stream` hold the results until the next start.
`default_nettype none

module ccm_ciphers #(
    parameter CORES = 1
) (
    input  wire         clk,
    input  wire         reset,
    input  wire [127:0] key,           // this and the nonce must hold for a whole frame
    input  wire [103:0] nonce,
    input  wire         start,
    input  wire [127:0] mac_block,
    input  wire         wants_stream,
    input  wire [ 15:0] counter,
    output wire         ready,
    output wire [127:0] mac,
    output wire [127:0] stream
);

  localparam [7:0] COUNTER_FLAGS = 8'h01;  // a counter of two bytes

  generate
    if (CORES == 2) begin : side_by_side
      wire mac_ready, stream_ready;
      assign ready = mac_ready && stream_ready;

      aes_core mac_core (
          .clk(clk),
          .reset(reset),
          .start(start),
          .key(key),
          .block(mac_block),
          .ready(mac_ready),
          .result(mac)
      );
      aes_core stream_core (
          .clk(clk),
          .reset(reset),
          .start(start && wants_stream),
          .key(key),
          .block({COUNTER_FLAGS, nonce, counter}),
          .ready(stream_ready),
          .result(stream)
      );
    end else begin : in_turn
      reg stream_is_due, mac_is_saved;
      reg [15:0] due_counter;
      reg [127:0] saved_mac;
      wire core_ready;
      wire starts_stream = core_ready && stream_is_due;
      assign ready = core_ready && !stream_is_due;
      assign mac = mac_is_saved ? saved_mac : stream;

      aes_core core (
          .clk(clk),
          .reset(reset),
          .start(start || starts_stream),
          .key(key),
          .block(stream_is_due ? {COUNTER_FLAGS, nonce, due_counter} : mac_block),
          .ready(core_ready),
          .result(stream)
      );

      always @(posedge clk) begin
        if (start) {stream_is_due, mac_is_saved, due_counter} <= {wants_stream, 1'b0, counter};
        if (starts_stream) {stream_is_due, mac_is_saved, saved_mac} <= {1'b0, 1'b1, stream};
        if (reset) stream_is_due <= 1'b0;
      end
    end
  endgenerate

endmodule

`default_nettype wire
