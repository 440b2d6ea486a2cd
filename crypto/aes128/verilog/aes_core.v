// Iterative AES-128 encryption, after Aziz and Ikram: a round a cycle, round keys made on the fly,
// and twenty S-boxes in ten dual-port block RAMs, whose output registers are the state.
//
// While `ready`, `start` takes `key` and `block`. Ten cycles later `ready` is back, and `result`
// holds until the next start, which may come in that very cycle. Byte 0 is the most significant.
`default_nettype none

module aes_core (
    input  wire         clk,
    input  wire         reset,
    input  wire         start,
    input  wire [127:0] key,
    input  wire [127:0] block,
    output reg          ready,
    output wire [127:0] result
);

  localparam [7:0] FIRST_CONSTANT = 8'h01, NINTH_CONSTANT = 8'h1b;

  function [7:0] twice(input [7:0] b);
    twice = {b[6:0], 1'b0} ^ (b[7] ? 8'h1b : 8'h00);
  endfunction

  function [31:0] mix_column(input [31:0] column);
    reg [31:0] rotated, pairs;
    begin
      rotated = {column[23:0], column[31:24]};
      pairs = column ^ rotated;
      mix_column = {twice(pairs[31:24]), twice(pairs[23:16]), twice(pairs[15:8]), twice(pairs[7:0])}
          ^ rotated ^ {pairs[15:0], pairs[31:16]};
    end
  endfunction

  reg [127:0] previous_key;
  reg [7:0] round_constant;  // also counts the rounds
  wire [127:0] substituted, shifted, mixed;
  wire [31:0] substituted_key_word;

  wire [31:0] key_word0 = previous_key[127:96] ^ substituted_key_word ^ {round_constant, 24'h0};
  wire [31:0] key_word1 = previous_key[95:64] ^ key_word0;
  wire [31:0] key_word2 = previous_key[63:32] ^ key_word1;
  wire [127:0] round_key = {key_word0, key_word1, key_word2, previous_key[31:0] ^ key_word2};

  // Choosing by `ready` and not by `start` keeps the late `start` out of the wide paths.
  wire advance = start || !ready;
  wire [127:0] next_key = ready ? key : round_key;
  wire [127:0] next_state = (ready ? block : mixed) ^ next_key;
  wire [159:0] addresses = {next_state, next_key[23:0], next_key[31:24]};
  wire [159:0] looked_up;
  assign {substituted, substituted_key_word} = looked_up;
  assign result = shifted ^ round_key;

  genvar i;
  generate
    for (i = 0; i < 10; i = i + 1) begin : sboxes
      aes_sbox_pair pair (
          .clk(clk),
          .enable(advance),
          .address(addresses[16*i+:16]),
          .data(looked_up[16*i+:16])
      );
    end
    for (i = 0; i < 16; i = i + 1) begin : shift_rows
      assign shifted[127-8*i-:8] = substituted[127-8*((i+4*(i%4))%16)-:8];
    end
    for (i = 0; i < 4; i = i + 1) begin : mix_columns
      assign mixed[32*i+:32] = mix_column(shifted[32*i+:32]);
    end
  endgenerate

  always @(posedge clk) begin
    if (advance) begin
      previous_key <= next_key;
      round_constant <= ready ? FIRST_CONSTANT : twice(round_constant);
      ready <= !ready && round_constant == NINTH_CONSTANT;
    end
    if (reset) ready <= 1'b1;
  end

endmodule

`default_nettype wire
