;; Asks guest.js one thing. That takes seven of QuickJS's functions, and a call from Python to each of them would cost
;; more than a batch of a simple bot's decisions. A JavaScript value is known here by a number, its handle.
(module
  (import "quickjs" "memory" (memory 0))
  (import "quickjs" "new_uint8array" (func $new_uint8array (param i32 i32 i32) (result i32)))
  (import "quickjs" "call_function" (func $call_function (param i32 i32 i32 i32 i32) (result i32)))
  (import "quickjs" "get_string" (func $get_string (param i32) (result i32)))
  (import "quickjs" "qjs_last_ptr" (func $string_start (result i32)))
  (import "quickjs" "qjs_last_len" (func $string_length (result i32)))
  (import "quickjs" "free_value" (func $free_value (param i32)))

  ;; Each of QuickJS's functions returns 0 if it worked.
  (func $check (param $status i32)
    (if (local.get $status) (then unreachable)))

  ;; `slots` is the address of three handles: the guest's function, the request and the reply.
  ;; The results are the address and the length of the reply's text.
  (func (export "ask") (param $slots i32) (param $start i32) (param $length i32) (result i32 i32)
    (local $guest i32)
    (local $request_slot i32)
    (local $reply_slot i32)
    (local.set $guest (i32.load (local.get $slots)))
    (local.set $request_slot (i32.add (local.get $slots) (i32.const 4)))
    (local.set $reply_slot (i32.add (local.get $slots) (i32.const 8)))

    (call $check (call $new_uint8array (local.get $start) (local.get $length) (local.get $request_slot)))
    ;; The arguments are a function, its `this`, the address and the number of its arguments, and where to put its result.
    (call $check
      (call $call_function
        (local.get $guest) (local.get $guest) (local.get $request_slot) (i32.const 1) (local.get $reply_slot)))
    (call $check (call $get_string (i32.load (local.get $reply_slot))))
    (call $free_value (i32.load (local.get $request_slot)))
    (call $free_value (i32.load (local.get $reply_slot)))
    (call $string_start)
    (call $string_length)))
