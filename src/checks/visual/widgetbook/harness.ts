import type { UseCase } from "./use-cases.ts";

function dartString(text: string): string {
  return JSON.stringify(text).replaceAll("$", "\\$");
}

/** Takes the place of the listing that build_runner makes, so the app shows the affected use-cases and no others. */
export function listingSource(useCases: UseCase[], uriOf: (path: string) => string): string {
  const files = [...new Set(useCases.map(({ path }) => path))];
  const entries = useCases.map(
    ({ name, path, builder }) =>
      `  WidgetbookUseCase(name: ${dartString(name)}, builder: file${files.indexOf(path)}.${builder}),`,
  );
  return `import 'package:widgetbook/widgetbook.dart';
${files.map((path, index) => `import ${dartString(uriOf(path))} as file${index};`).join("\n")}

final directories = <WidgetbookNode>[
${entries.join("\n")}
];
`;
}

/** Starts the app itself, so that its themes and addons apply, and previews each use-case. `folder` is the test's own. */
export function goldenTestSource(appUri: string, folder: string): string {
  return `import 'dart:async';
import 'dart:convert';
import 'dart:io';

import 'package:flutter/widgets.dart';
import 'package:flutter_test/flutter_test.dart';
import 'package:widgetbook/widgetbook.dart';
import ${dartString(appUri)} as app;

// Time is simulated, so an endless animation stops at the same frame in every run.
Future<void> advance(WidgetTester tester) async {
  for (var frame = 0; frame < 5; frame++) {
    await tester.pump(const Duration(milliseconds: 400));
  }
}

void main() {
  testWidgets('use-cases', (tester) async {
    tester.view.physicalSize = const Size(1280, 720);
    tester.view.devicePixelRatio = 1;
    addTearDown(tester.view.reset);
    unawaited(Future<void>.sync(app.main));
    await advance(tester);
    // Widgetbook's own panels may overflow in the test font.
    final startError = tester.takeException();
    expect(find.byType(Widgetbook), findsOneWidget, reason: 'Error: the app did not start: $startError');

    final book = tester.widget<Widgetbook>(find.byType(Widgetbook));
    final useCases = book.directories.expand((node) => node.leaves).whereType<WidgetbookUseCase>();
    final renders = <Map<String, String?>>[];
    for (final useCase in useCases) {
      final route = Uri(path: '/', queryParameters: {'path': useCase.path, 'preview': 'true'});
      await tester.binding.handlePushRoute(route.toString());
      await advance(tester);
      var error = tester.takeException()?.toString();
      final shown = tester.widget<WidgetbookScope>(find.byType(WidgetbookScope).first).notifier;
      if (shown?.useCase?.path != useCase.path) error ??= 'Widgetbook did not open it';
      if (error == null) {
        await expectLater(find.byType(Widgetbook), matchesGoldenFile('\${renders.length}.png'));
      }
      final name = useCase.nodesPath.map((node) => node.name).where((part) => part.isNotEmpty).join('/');
      renders.add({'key': useCase.path, 'name': name, 'error': error});
    }
    await tester.pumpWidget(const SizedBox.shrink());
    await tester.pump(const Duration(minutes: 1));
    File(${dartString(`${folder}/renders.json`)}).writeAsStringSync(jsonEncode(renders));
  });
}
`;
}
