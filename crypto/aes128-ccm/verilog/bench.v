// Plays the frames of words.hex to aes_ccm, and prints each word that comes out.
//
// A frame is a header word, the key, the nonce and its input words. Each channel stalls in
// STALL_PERCENT of the cycles, and carries noise when not valid. A frame whose `reset_after` is not
// 0 is broken off by a reset that many cycles after it was taken.
`default_nettype none

module bench;
  parameter WORDS = 3, CORES = 1, STALL_PERCENT = 0;
  localparam STUCK_CYCLES = 10000;

  reg [127:0] words[0:WORDS-1];
  reg clk = 0, reset = 1, is_open = 0, frame_valid = 0, in_valid = 0, out_ready = 0;
  reg [127:0] noise = 0;
  integer frame = 0, next = 0, cycle = 0, opened_at = 0, moved_at = 0;
  wire frame_ready, in_ready, out_valid, out_last, out_authentic;
  wire [127:0] out_data;

  wire [127:0] header = words[frame];
  wire [31:0] input_words = header[127:96], reset_after = header[95:64];
  wire [127:0] given = frame_valid ? header : noise;
  wire takes_frame = frame_valid && frame_ready, takes_word = in_valid && in_ready;
  wire gives_word = out_valid && out_ready;
  wire breaks_off = is_open && reset_after != 0 && cycle - opened_at == reset_after;

  aes_ccm #(
      .CORES(CORES)
  ) engine (
      .clk(clk),
      .reset(reset || breaks_off),
      .frame_valid(frame_valid),
      .frame_ready(frame_ready),
      .frame_decrypt(given[48]),
      .frame_tag_size(given[34:32]),
      .frame_ad_bytes(given[31:16]),
      .frame_payload_bytes(given[15:0]),
      .frame_key(frame_valid ? words[frame+1] : noise),
      .frame_nonce(frame_valid ? words[frame+2][127:24] : noise[103:0]),
      .in_valid(in_valid),
      .in_ready(in_ready),
      .in_data(in_valid ? words[frame+3+next] : noise),
      .out_valid(out_valid),
      .out_ready(out_ready),
      .out_data(out_data),
      .out_last(out_last),
      .out_authentic(out_authentic)
  );

  function goes(input integer stall_percent);
    goes = $signed($urandom % 100) >= stall_percent;
  endfunction

  initial $readmemh("words.hex", words);
  initial forever #1 clk = !clk;

  always @(posedge clk) begin
    reset <= 0;
    cycle <= cycle + 1;
    if (STALL_PERCENT > 0) noise <= {4{$urandom}};
    out_ready <= goes(STALL_PERCENT);
    if (!frame_valid && !is_open) frame_valid <= goes(STALL_PERCENT);
    if (takes_frame) {frame_valid, is_open, opened_at, next} <= {2'b01, cycle, 32'd0};
    if (takes_word) {in_valid, next} <= {1'b0, next + 32'd1};
    else if (!in_valid && is_open && next < input_words) in_valid <= goes(STALL_PERCENT);
    if (takes_word || gives_word || takes_frame) moved_at <= cycle;

    if (gives_word && !breaks_off) $display("out %0d %h %b", cycle, out_data, out_authentic);
    if (breaks_off || gives_word && out_last) begin
      $display("end");
      {is_open, in_valid} <= 2'b00;
      frame <= frame + 3 + input_words;
    end
    if (frame >= WORDS || cycle - moved_at > STUCK_CYCLES) $finish;
  end
endmodule

`default_nettype wire
