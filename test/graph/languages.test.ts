import { beforeAll, expect, test } from "vitest";
import type { CodeGraph } from "../../src/graph/graph.ts";
import { callersBothWays, callsOf, edgesOf, graphOf } from "./edges.ts";

// Most have a decoy: a definition of the same name that only the language's own rules tell from the right one.
const CASES = {
  Python: {
    files: {
      "py/src/shop/__init__.py": "from .tax import rate as tax_rate\n",
      "py/src/shop/tax.py": "def rate(country, *, year=1): ...\nclass Base:\n    def save(self): ...\n",
      "py/other/tax.py": "def rate(): ...\n",
      "py/app.py":
        "import shop\nfrom shop.tax import Base, rate\nclass Cart(Base):\n    def total(self, item):\n        shop.tax_rate('de', year=2)\n        self.save()\n        item.total()\ndef hidden(rate):\n    rate()\n",
    },
    calls: {
      "py/app.py#Cart.total": ["py/src/shop/tax.py#rate", "py/src/shop/tax.py#Base.save", "py/app.py#Cart.total?"],
      "py/app.py#hidden": [],
    },
    edges: { "py/app.py": "import py/src/shop/tax.py#rate", "py/app.py#Cart": "inherit py/src/shop/tax.py#Base" },
  },
  Go: {
    files: {
      "go/go.mod": "module example.com/shop\r\n",
      "go/db/db.go":
        "package db\ntype Conn struct{}\nfunc Open(name string, flags ...int) (*Conn, error) { return nil, nil }\n",
      "go/db/ping.go": "package db\nfunc (c *Conn) Ping() {}\n",
      "go/old/db/db.go": "package db\nfunc Open() {}\n",
      "go/main.go":
        'package main\nimport "example.com/shop/db"\ntype Pinger interface{ Ping() }\ntype Pool struct{ *db.Conn }\nfunc run() {\n c, _ := db.Open("a")\n c.Ping()\n}\nfunc (p Pool) check() { p.Ping() }\n',
    },
    calls: {
      "go/main.go#run": ["go/db/db.go#Open", "go/db/ping.go#Conn.Ping"],
      "go/main.go#Pinger.Ping": ["go/db/ping.go#Conn.Ping?"],
      "go/main.go#Pool.check": ["go/db/ping.go#Conn.Ping"],
    },
    edges: { "go/main.go": "import go/db/db.go", "go/main.go#Pool": "inherit go/db/db.go#Conn" },
  },
  Rust: {
    files: {
      "rs/Cargo.toml": '[package]\nname = "my-shop"\n',
      "rs/src/lib.rs": "mod cart;\nmod pay;\npub use cart::{Cart as Basket};\n",
      "rs/src/cart.rs":
        "pub struct Cart;\npub trait Pay {}\nimpl Pay for Cart {}\nimpl Cart { pub fn new() -> Result<Self> {} }\n",
      "rs/src/pay/mod.rs": "use crate::cart::Cart;\nimpl Cart { pub fn pay(&self) {} }\n",
      "rs/tests/buy.rs": "use my_shop::Basket;\nfn buys() { let b = Basket::new().unwrap();\n assert!(b.pay()); }\n",
    },
    calls: { "rs/tests/buy.rs#buys": ["rs/src/cart.rs#Cart.new", "rs/src/pay/mod.rs#Cart.pay"] },
    edges: { "rs/src/lib.rs": "import rs/src/pay/mod.rs", "rs/src/cart.rs#Cart": "inherit rs/src/cart.rs#Pay" },
  },
  Java: {
    files: {
      "java/a/Base.java": "package a; public class Base { public Base next() { return this; } public void stop() {} }",
      "java/b/Base.java": "package b; public class Base { public void stop() {} }",
      "java/c/App.java":
        "package c; import a.Base; class App extends Base { void run(int next) { next().stop(); } public void stop() {} }",
    },
    calls: {
      "java/a/Base.java#Base.stop": ["java/c/App.java#App.stop?"],
      "java/c/App.java#App.run": ["java/a/Base.java#Base.next", "java/a/Base.java#Base.stop"],
    },
    edges: { "java/c/App.java": "import java/a/Base.java", "java/c/App.java#App": "inherit java/a/Base.java#Base" },
  },
  Kotlin: {
    files: {
      "kt/Tools.kt": "package tools\nimport a.Base\nfun make(): Base = Base()\nfun Base.twice() {\n}\n",
      "kt/App.kt":
        "package app\nimport a.*\nimport tools.make as create\nclass App : Base() {\n fun run() {\n  val b = create()\n  b.twice()\n  stop()\n }\n}\n",
    },
    calls: { "kt/App.kt#App.run": ["kt/Tools.kt#make", "kt/Tools.kt#Base.twice", "java/a/Base.java#Base.stop"] },
    edges: { "kt/App.kt": "import kt/Tools.kt", "kt/App.kt#App": "inherit java/a/Base.java#Base" },
  },
  "C#": {
    files: {
      "cs/Usings.cs": "global using Shop.Core;",
      "cs/Cart.cs":
        "namespace Shop.Core; public partial class Cart { } static class More { public static void Ship(this Cart c) {} }",
      "cs/Cart.Pay.cs": "namespace Shop.Core { public partial class Cart { public void Pay() {} } }",
      "cs/Old.cs": "namespace Old; class Cart { public void Pay() {} }",
      "cs/App.cs": "namespace App; class Big : Cart { void Run(Cart c) { c.Pay(); c.Ship(); } }",
    },
    calls: { "cs/App.cs#Big.Run": ["cs/Cart.Pay.cs#Cart.Pay", "cs/Cart.cs#More.Ship"] },
    edges: { "cs/App.cs#Big": "inherit cs/Cart.cs#Cart" },
  },
  "C and assembly": {
    files: {
      "c/include/sum.h": "int sum(int a, int b);\n",
      "c/sum.c":
        '#include "sum.h"\nstatic int helper(void) { return 0; }\nint sum(int a, int b) { return helper(); }\n',
      "c/main.c":
        '#include "sum.h"\nstatic int helper(void) { return 1; }\nint start(void) { return sum(1, 2) + helper() + fast(); }\n',
      "c/fast.S": '#include "sum.h"\n.globl fast\nfast:\n  call sum@PLT # call start\n  ret\n',
    },
    calls: { "c/main.c#start": ["c/sum.c#sum", "c/main.c#helper", "c/fast.S#fast"], "c/fast.S#fast": ["c/sum.c#sum"] },
    edges: { "c/main.c": "import c/include/sum.h", "c/fast.S": "import c/include/sum.h" },
  },
  "C++": {
    files: {
      "cpp/table.hpp":
        "namespace db { class DB_EXPORT Table { public: void Scan(int n = 1); }; }\nclass Table { void Scan() {} };\n",
      "cpp/table.cc": '#include "table.hpp"\nvoid db::Table::Scan(int n) {}\n',
      "cpp/view.cc":
        '#include "table.hpp"\nclass View : public db::Table {};\nvoid show(std::unique_ptr<View> view) { view->Scan(); }\n',
    },
    calls: { "cpp/view.cc#show": ["cpp/table.cc#Table.Scan"] },
    edges: { "cpp/view.cc": "import cpp/table.hpp", "cpp/view.cc#View": "inherit cpp/table.hpp#Table" },
  },
  PHP: {
    files: {
      "php/Log.php": "<?php namespace App\\Util; class Log { function info($text) {} }",
      "php/Old.php": "<?php namespace App; class Log { function info() {} }",
      "php/Job.php":
        "<?php namespace App; use App\\Util\\Log; class Job extends Log { function __construct(private Log $log) {} function run() { $this->log->info('a'); } }",
    },
    calls: { "php/Job.php#Job.run": ["php/Log.php#Log.info"] },
    edges: { "php/Job.php": "import php/Log.php", "php/Job.php#Job": "inherit php/Log.php#Log" },
  },
  Ruby: {
    files: {
      "rb/lib/shop/cart.rb":
        "module Shop\n module Tax\n  def rate; end\n end\n class Cart\n  include Tax\n end\nend\nclass Cart; end\n",
      "rb/app.rb":
        "require 'shop/cart'\nmodule Shop\n class Big < Cart\n  def run\n   Cart.new.rate\n  end\n end\nend\n",
    },
    calls: { "rb/app.rb#Shop.Big.run": ["rb/lib/shop/cart.rb#Shop.Cart", "rb/lib/shop/cart.rb#Shop.Tax.rate"] },
    edges: { "rb/app.rb": "import rb/lib/shop/cart.rb", "rb/app.rb#Shop.Big": "inherit rb/lib/shop/cart.rb#Shop.Cart" },
  },
  Swift: {
    files: {
      "Sources/Core/Cart.swift": "open class Cart {\n func pay(card: Int) {}\n}\n",
      "Sources/Core/Cash.swift": "extension Cart {\n func pay(cash: Int) {}\n}\n",
      "Sources/App/Big.swift":
        "import Core\nclass Big: Cart {\n func run(cart: Cart?) {\n  cart?.pay(cash: 1)\n }\n}\n",
    },
    calls: { "Sources/App/Big.swift#Big.run": ["Sources/Core/Cash.swift#Cart.pay"] },
    edges: {
      "Sources/App/Big.swift": "import Sources/Core/Cart.swift",
      "Sources/App/Big.swift#Big": "inherit Sources/Core/Cart.swift#Cart",
    },
  },
  Dart: {
    files: {
      "dart/pubspec.yaml": "name: shop\n",
      "dart/lib/shop.dart": "export 'old.dart' hide open;\nexport 'cart.dart';\n",
      "dart/lib/old.dart": "void open() {}\n",
      "dart/lib/cart.dart": "class Cart { void pay() {} }\nFuture<Cart> open() async => Cart();\n",
      "dart/bin/app.dart":
        "import 'package:shop/shop.dart' as s;\nclass Big extends s.Cart {}\nvoid main() async { final c = await s.open();\n c.pay(); }\n",
    },
    calls: { "dart/bin/app.dart#main": ["dart/lib/cart.dart#open", "dart/lib/cart.dart#Cart.pay"] },
    edges: {
      "dart/bin/app.dart": "import dart/lib/shop.dart",
      "dart/bin/app.dart#Big": "inherit dart/lib/cart.dart#Cart",
    },
  },
  Zig: {
    files: {
      "zig/pool.zig": "pub const Pool = struct {\n pub fn init() !Pool {}\n pub fn take(self: *Pool) void {}\n};\n",
      "zig/main.zig":
        'const Pool = @import("pool.zig").Pool;\npub fn main() !void {\n var p = try Pool.init();\n p.take();\n}\n',
    },
    calls: { "zig/main.zig#main": ["zig/pool.zig#Pool.init", "zig/pool.zig#Pool.take"] },
    edges: { "zig/main.zig": "import zig/pool.zig" },
  },
  R: {
    files: {
      "r/base.R": 'fit.model <- function(x) x\nBase <- R6Class("Base", public = list(show = function() 1))\n',
      "r/app.R":
        'source("base.R")\nBig <- R6Class("Big", inherit = Base, public = list(run = function() { fit.model(1)\n self$show() }))\n',
    },
    calls: { "r/app.R#Big.run": ["r/base.R#fit.model", "r/base.R#Base.show"] },
    edges: { "r/app.R": "import r/base.R", "r/app.R#Big": "inherit r/base.R#Base" },
  },
  MATLAB: {
    files: {
      "m/+geo/area.m": "function a = area(x)\n a = x;\nend\nfunction local()\nend\n",
      "m/area.m": "function area()\nend\n",
      "m/Shape.m": "classdef Shape\n methods\n  function draw(obj)\n  end\n end\nend\n",
      "m/Box.m":
        "classdef Box < Shape\n methods\n  function run(obj, area)\n   geo.area(area(1));\n   obj.draw();\n   local();\n  end\n end\nend\n",
    },
    calls: { "m/Box.m#Box.run": ["m/+geo/area.m#area", "m/Shape.m#Shape.draw"] },
    edges: { "m/Box.m#Box": "inherit m/Shape.m#Shape" },
  },
  Ada: {
    files: {
      "ada/shop-cart.ads": "package Shop.Cart is type T is tagged null record; procedure Pay; end Shop.Cart;\n",
      "ada/shop-cart.adb": "package body Shop.Cart is procedure Pay is begin null; end Pay; end Shop.Cart;\n",
      "ada/main.adb":
        "with Shop.Cart; use Shop.Cart;\nprocedure Main is type Big is new T with null record; begin PAY; end Main;\n",
    },
    calls: { "ada/main.adb#main": ["ada/shop-cart.adb#cart.pay"] },
    edges: { "ada/main.adb": "import ada/shop-cart.ads", "ada/main.adb#main.big": "inherit ada/shop-cart.ads#cart.t" },
  },
};

let graph: CodeGraph;
beforeAll(async () => {
  graph = await graphOf(Object.assign({}, ...Object.values(CASES).map(({ files }) => files)));
});

test.each(Object.entries(CASES))("%s resolves across files by its own rules", (_, { calls, edges }) => {
  for (const [id, targets] of Object.entries(calls)) expect(callsOf(graph, id).sort()).toEqual(targets.toSorted());
  for (const [id, edge] of Object.entries(edges)) expect(edgesOf(graph, id)).toContain(edge);
});

test("every file is read whole", () => {
  expect(graph.stats).toMatchObject({ skipped: [], partial: [] });
});

test("callers found on demand are those of a full resolution", () => {
  const [lazy, full] = callersBothWays(graph);
  expect(lazy).toEqual(full);
});

test("parameters and arguments are recorded without the receiver", () => {
  expect(graph.node("py/src/shop/tax.py#rate").parameters).toEqual({
    list: [
      { name: "country", required: true },
      { name: "year", required: false, keywordOnly: true },
    ],
    variadic: false,
  });
  expect(graph.node("py/src/shop/tax.py#Base.save").parameters.list).toEqual([]);
  expect(graph.node("go/db/db.go#Open").parameters).toEqual({
    list: [{ name: "name", required: true }],
    variadic: true,
  });
  expect(graph.edgesTo("py/src/shop/tax.py#rate").find(({ kind }) => kind === "call")).toMatchObject({
    line: 5,
    arguments: { positional: 1, keywords: ["year"], spread: false },
  });
});
