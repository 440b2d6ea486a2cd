// Feeds aes_core the keys and blocks of words.hex back to back, and prints each result.
`default_nettype none

module bench;
  parameter WORDS = 2;

  reg [127:0] words[0:WORDS-1];
  reg clk = 0, reset = 1;
  integer next = 0, cycle = 0;
  wire ready;
  wire [127:0] result;

  aes_core core (
      .clk(clk),
      .reset(reset),
      .start(ready && next < WORDS),
      .key(words[next]),
      .block(words[next+1]),
      .ready(ready),
      .result(result)
  );

  initial $readmemh("words.hex", words);
  initial forever #1 clk = !clk;

  always @(posedge clk) begin
    reset <= 0;
    cycle <= cycle + 1;
    if (!reset && ready) begin
      if (next > 0) $display("out %0d %h", cycle, result);
      if (next == WORDS) $finish;
      next <= next + 2;
    end
    if (cycle > 100 * WORDS) $finish;
  end
endmodule

`default_nettype wire
