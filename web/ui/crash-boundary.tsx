import { Component, type ReactNode } from "react";
import { Failure } from "./states.tsx";

export class CrashBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <div className="page">
        <Failure message={`This page could not be drawn: ${error.message}`} retry={() => location.reload()} />
      </div>
    );
  }
}
